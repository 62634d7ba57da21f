package usertext

import "strings"

var note = field{noun: "A report's text", characters: 300, bytes: 2400, optional: true}

// Note cleans what a reporter writes, of up to 300 characters, and joins its lines. It may be empty.
func Note(text string) (string, error) { return note.clean(strings.Join(strings.Fields(text), " ")) }
