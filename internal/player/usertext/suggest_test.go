package usertext

import "testing"

func TestEverySuggestionIsAValidName(t *testing.T) {
	for _, adjective := range adjectives {
		for _, animal := range animals {
			wantText(t, Name, adjective+" "+animal, adjective+" "+animal)
		}
	}
}

func TestSuggestionsVary(t *testing.T) {
	seen := map[string]bool{}
	for range 200 {
		suggestion := SuggestName()
		wantText(t, Name, suggestion, suggestion)
		seen[suggestion] = true
	}
	if len(seen) < 150 {
		t.Errorf("200 suggestions hold only %d different names", len(seen))
	}
}
