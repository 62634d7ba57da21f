package usertext

import (
	"strings"
	"testing"
)

func TestADescriptionKeepsItsLines(t *testing.T) {
	if got, err := Description("\uFEFF Bring\tsnacks. \r\n\r\nAt 7.\n"); got != "Bring snacks.\n\nAt 7." || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	for text, cause := range map[string]string{
		strings.Repeat("a\n", 21):                        "20 lines",
		strings.Repeat(strings.Repeat("a", 200)+"\n", 3): "500 characters",
		"a\nb\x00": "control character",
	} {
		if _, err := Description(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.20q: got %v, want %q", text, err, cause)
		}
	}
}
