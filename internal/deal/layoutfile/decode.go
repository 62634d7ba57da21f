package layoutfile

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// maxSize is hundreds of times any layout, and keeps a wrong file from being
// read whole.
const maxSize = 64 << 10

// Decode reads a file of UTF-8, or of UTF-16 with a byte-order mark, and returns
// its text with plain line ends and with full-width letters and unusual spaces
// made ordinary.
func Decode(r io.Reader) (string, error) {
	raw, err := io.ReadAll(io.LimitReader(r, maxSize+1))
	if err != nil {
		return "", err
	}
	if len(raw) > maxSize {
		return "", fmt.Errorf("the file is over %d KiB, too large to be a layout", maxSize>>10)
	}
	text, _, err := transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), string(raw))
	if err != nil {
		return "", err
	}
	if strings.ContainsRune(text, 0) {
		return "", errors.New("the file is not plain text; save it as text or CSV in UTF-8")
	}
	return lineEnds.Replace(norm.NFKC.String(text)), nil
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u0085", "\n", "\u2028", "\n")
