package usertext

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

const (
	family   = "👨\u200D👩\u200D👧\u200D👦"
	scotland = "🏴\U000E0067\U000E0062\U000E0073\U000E0063\U000E0074\U000E007F"
)

var cleaners = []struct {
	name  string
	clean func(string) (string, error)
	limit int
}{
	{"Name", Name, 24},
	{"Title", Title, 40},
	{"ChatLine", ChatLine, 300},
}

var keptAsTyped = []string{
	"Zoë", "さくら", "Ana ❤️", "Ann", "O'Brien-Smith", "two  spaces", "김민준", "Nguyễn", "שרה", "श्रीनिवास", "น้ำผึ้ง",
	"<b>x</b>", "=1+1", `"&amp;\n%s`, "ＡＢＣ ½ ™", "♠", "7\uFE0F\u20E3", "🇳🇿", "👍🏽", family, scotland,
	"علی\u200Cرضا",                                           // Persian needs the non-joiner
	"שרה!\u200F",                                             // a direction mark keeps the "!" on its side
	"ខ្ញុំ\u200Bឈ្មោះ",                                       // Khmer parts words with zero-width spaces
	"\u0F67\u0F90\u0FB5\u0FA8\u0FB3\u0FBA\u0FBC\u0FBB\u0F82", // Tibetan's longest stack
	"\U0001FAE9",                                             // an emoji from Unicode 16
	"⠓⠊",
}

var refused = []struct{ text, reason string }{
	{"\u200B", "visible"},
	{"\u200B \u200C\u200D\u2060\uFEFF", "visible"},
	{"\u00AD", "visible"},
	{"\u180E", "visible"},
	{"\u200E\u200F", "visible"},
	{"\uFE0F", "visible"},
	{"\u034F", "visible"},
	{"\u0301", "visible"},
	{"\u2065", "visible"},
	{"\U000E0041", "visible"},
	{"\u3164", "invisible filler (U+3164)"},
	{"\u115F\u1160", "invisible filler"},
	{"\uFFA0", "invisible filler"},
	{"\u2800", "invisible filler"},
	{"Ann\u2800", "invisible filler"},
	{"\U0001D159", "invisible filler"},
	{"Ann\u202Egnp", "direction override (U+202E)"},
	{"\u202AAnn", "direction override"},
	{"Ann\u2067", "direction override"},
	{"Ann\u2069", "direction override"},
	{"A\x00nn", "control character"},
	{"\x1B[31mAnn", "control character"},
	{"Ann\x7F", "control character"},
	{"Ann\u009B", "control character"},
	{"Ann\u206E", "control character"},
	{"Ann\uFFF9", "control character"},
	{"Ann\uFFFF", "control character"},
	{"Ann\nBo", "line break"},
	{"Ann\tBo", "tab"},
	{"Ann\u2028Bo", "line break"},
	{"Ann\xFF", "UTF-8"},
	{"\xED\xA0\x80", "UTF-8"},
	{"x" + strings.Repeat("\u0336", 9), "marks"},
	{"x" + strings.Repeat("\u0336\u200D", 9), "marks"},
	{"x" + strings.Repeat("\u0301", 2000), "marks"},
	{strings.Repeat("👨\u200D", 400), "bytes"},
}

func wantRefusal(t *testing.T, clean func(string) (string, error), text, reason string) {
	t.Helper()
	got, err := clean(text)
	if got != "" || refusal.CodeOf(err) != refusal.BadRequest || !strings.Contains(err.Error(), reason) {
		t.Errorf("%+.40q gives %+.40q, %v; want a refusal that says %q", text, got, err, reason)
	}
}

func wantText(t *testing.T, clean func(string) (string, error), text, want string) {
	t.Helper()
	if got, err := clean(text); got != want || err != nil {
		t.Errorf("%+.40q gives %+.40q, %v; want %+.40q", text, got, err, want)
	}
}

func TestTextIsKeptAsTyped(t *testing.T) {
	for _, c := range cleaners {
		t.Run(c.name, func(t *testing.T) {
			for _, text := range keptAsTyped {
				wantText(t, c.clean, text, text)
			}
		})
	}
}

func TestTextIsTrimmedAndComposed(t *testing.T) {
	for _, c := range cleaners {
		t.Run(c.name, func(t *testing.T) {
			wantText(t, c.clean, " Bo ", "Bo")
			wantText(t, c.clean, "\u3000\u00A0Bo\r\n", "Bo")
			wantText(t, c.clean, "\uFEFF Bo \u200B", "Bo")
			wantText(t, c.clean, "Zoe\u0308", "Zo\u00EB")
			wantText(t, c.clean, "\u1100\u1175\u11B7", "김")
		})
	}
}

func TestRefusalsNameTheReason(t *testing.T) {
	for _, c := range cleaners {
		t.Run(c.name, func(t *testing.T) {
			for _, r := range refused {
				wantRefusal(t, c.clean, r.text, r.reason)
			}
		})
	}
	wantRefusal(t, Name, strings.Repeat("a", 200), "A name can have at most 24 characters, and this one has 200.")
}

func TestOnlyATitleMayBeBlank(t *testing.T) {
	for _, blank := range []string{"", "   ", "\t\n", "\u00A0\u3000"} {
		wantText(t, Title, blank, "")
		wantRefusal(t, Name, blank, "blank")
		wantRefusal(t, ChatLine, blank, "blank")
	}
}

func TestLimitsCountWhatAReaderSees(t *testing.T) {
	for _, c := range cleaners {
		t.Run(c.name, func(t *testing.T) {
			for _, character := range []string{"a", "さ", "❤️", "👍🏽", "🇳🇿", "x\u0301", "कि"} {
				full := strings.Repeat(character, c.limit)
				wantText(t, c.clean, " "+full+" ", full)
				wantRefusal(t, c.clean, full+character, "characters")
			}
			full := strings.Repeat("a", c.limit-2) + family + scotland
			wantText(t, c.clean, full, full)
		})
	}
}

func chatFrameSize(t *testing.T, line string) int {
	t.Helper()
	frame, err := json.Marshal(map[string]string{"type": "chat", "text": line})
	if err != nil {
		t.Fatal(err)
	}
	return len(frame)
}

func TestTheHeaviestChatLineFitsAFrame(t *testing.T) {
	// Eight bytes a character, one of which JSON writes as six.
	line := strings.Repeat("<\u0336\u0336\u20D2", 300)
	wantText(t, ChatLine, line, line)
	wantRefusal(t, ChatLine, line+"\u0336", "bytes")
	if size := chatFrameSize(t, line); size > 4096 {
		t.Errorf("the frame takes %d bytes", size)
	}
}

func FuzzClean(f *testing.F) {
	for _, text := range keptAsTyped {
		f.Add(text)
	}
	for _, r := range refused {
		f.Add(r.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, c := range cleaners {
			got, err := c.clean(text)
			if err != nil {
				wantRefusal(t, c.clean, text, ".")
				continue
			}
			wantText(t, c.clean, got, got)
			switch {
			case !utf8.ValidString(got), !norm.NFC.IsNormalString(got), got != strings.TrimSpace(got):
				t.Errorf("%s(%+q) = %+q, which is not trimmed NFC", c.name, text, got)
			case strings.ContainsAny(got, "\x00\x1B\n\r\u2028\u202E\u2067\u2800\u3164"):
				t.Errorf("%s(%+q) = %+q, which holds a forbidden character", c.name, text, got)
			case uniseg.GraphemeClusterCount(got) > c.limit, chatFrameSize(t, got) > 4096:
				t.Errorf("%s(%+q) = %+q, which is too long", c.name, text, got)
			}
		}
	})
}
