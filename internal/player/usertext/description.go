package usertext

import (
	"strings"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

const maxLines = 20

var (
	description = field{noun: "A description", characters: 500, bytes: 4000, optional: true}
	lineBreaks  = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u2028", "\n", "\u2029", "\n", "\t", " ")
)

// Description cleans a text of up to 500 characters, and keeps its line breaks. It may be empty.
func Description(text string) (string, error) {
	lines := strings.Split(lineBreaks.Replace(strings.TrimFunc(text, isPadding)), "\n")
	if len(lines) > maxLines {
		return "", refusal.New(refusal.BadRequest, "%s can have at most %d lines, and this one has %d.", description.noun, maxLines, len(lines))
	}
	for i := range lines {
		var err error
		if lines[i], err = description.clean(lines[i]); err != nil {
			return "", err
		}
	}
	text = strings.Join(lines, "\n")
	return text, description.checkSize(text)
}
