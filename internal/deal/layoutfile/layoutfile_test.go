package layoutfile_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/internal/deal/layoutfile"
)

const (
	code  = "exit-7K3M9QX2AB4D"
	clean = `3D 8D AH 7D 3S
4S 5H 9C 8S 8C
7C TH KH JC AS
TS 6S KS TC 2H
JS KD 3H 6C 2C
7H 2D 9H 2S 9S
4C 7S QS 5D 8H
JD 4D 4H 3C 5C
QH 6D 6H TD KC
5S AD 9D JH AC
QC QD
`
)

func opening(t testing.TB) engine.Position {
	t.Helper()
	deal, err := engine.ParseDeal(code)
	if err != nil {
		t.Fatal(err)
	}
	return deal.Position()
}

func read(file string, game *engine.Game) (engine.Position, error) {
	text, err := layoutfile.Decode(strings.NewReader(file))
	if err != nil {
		return engine.Position{}, err
	}
	return layoutfile.Parse(text, game)
}

// with returns the clean layout with each old string replaced by the new one after it.
func with(oldNew ...string) string { return strings.NewReplacer(oldNew...).Replace(clean) }

// numbered formats each pile of the clean layout with its number, from first.
func numbered(format string, first int) string {
	var text strings.Builder
	for i, pile := range strings.Split(strings.TrimSpace(clean), "\n") {
		fmt.Fprintf(&text, format+"\n", first+i, pile)
	}
	return text.String()
}

func TestEveryWayOfWritingALayoutReadsAlike(t *testing.T) {
	want := opening(t)
	asJSON, err := json.MarshalIndent(want.Layout(), "", "  ")
	if err != nil {
		t.Fatal(err)
	}
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(with("\n", "\r\n", "H", "♥"))
	if err != nil {
		t.Fatal(err)
	}
	for name, file := range map[string]string{
		"clean":                    clean,
		"10h":                      strings.ToLower(with("T", "10")),
		"suit symbols":             with("C", "♣", "D", "♦", "H", "♥", "S", "♠"),
		"outlined and emoji suits": with("C", "♧", "D", "♢", "H", "❤\ufe0f", "S", "♠\ufe0f"),
		"a space before the suit":  with("T", "10", "C", " ♣", "D", " d", "H", " ♥", "S", " S"),
		"suit first":               with("TH", "♥10", "QC", "CQ"),
		"run together":             with(" ", "", "T", "10"),
		"full-width":               with("A", "Ａ", "3", "３", " ", "\u3000"),
		"commas":                   with(" ", ", "),
		"colons":                   with(" ", ":"),
		"tabs":                     with(" ", "\t"),
		"quoted semicolons":        `"` + with(" ", `";"`, "\n", "\";;\n\"") + `"`,
		"a legacy no-break space":  with(" ", "\xa0"),
		"CRLF":                     with("\n", "\r\n"),
		"CR":                       with("\n", "\r"),
		"no last line end":         strings.TrimSpace(clean),
		"BOM":                      "\ufeff" + clean,
		"UTF-16":                   utf16,
		"blank lines":              "\n \n" + with("\n", "\n\n,,,,\n"),
		"a title":                  "Exit, from Tuesday\n=====\n" + clean,
		"a title with cards in it": "Ah, as dealt by JC\nDeal 12\n" + clean + "AS, KD first\n",
		"a header and a footer":    "1,2,3,4,5\n" + clean + "Total: 52 cards\n",
		"comments":                 "# AS KD first?\n" + with("8C\n", "8C // then 3S\n# the middle\n"),
		"numbered":                 numbered("%2d: %s", 1),
		"a list":                   numbered("%d. %s", 1),
		"named piles":              numbered("Pile %d - %s", 1),
		"hash numbers":             numbered("#%d %s", 1),
		"an index column":          numbered("%d,%s", 0),
		"a Markdown table":         "| Pile | Cards |\n|---|---|\n" + numbered("| %d | `%s` |", 1),
		"JSON":                     string(asJSON),
	} {
		if got, err := read(file, want.Game()); got != want || err != nil {
			t.Errorf("%s: got %v, %v", name, got.Layout().Piles, err)
		}
	}
}

func TestRefusalsGiveTheLineAndTheCause(t *testing.T) {
	for _, tc := range []struct{ name, file, want string }{
		{"repeated", with("9H", "8D"), "line 6: 8D is repeated: it is already on line 1; 9H is missing"},
		{"missing", with(" KH", ""), "line 3: pile 3 of Exit needs 5 cards but has 4; KH is missing"},
		{"unknown", with("KH", "1H"), `line 3: "1H" is not a card`},
		{"not yet known", with("KH", "??"), `line 3: "??" is not a card`},
		{"no suit", with("7H", "7"), `line 6: "7" is not a card`},
		{"unknown in the short last pile", with("QD", "QX"), `line 11: "QX" is not a card`},
		{"an unreadable first pile", with("3D 8D AH", "3 8 A"), `line 1: "3" is not a card`},
		{"prose between piles", with("7H", "and then\n7H"), `line 6: "and" is not a card`},
		{"a card in the wrong pile", with("AC\nQC", "AC QC\n"), "line 10: pile 10 of Exit needs 5 cards but has 6"},
		{"a pile left out", with("QC QD\n", ""), "line 10: Exit has 11 piles, one to a line, but this layout has 10; QC, QD are missing"},
		{"a pile split", with("QC ", "QC\n"), "line 12: Exit has 11 piles, one to a line, but this layout has 12"},
		{"cut short", clean[:30], "line 2: Exit has 11 piles, one to a line, but this layout has 2; 42 cards are missing"},
		{"lines counted as an editor does", "\ufeffTitle\r\n\r\n" + with("\n", "\r\n", "5H", "5X"), `line 4: "5X" is not a card`},
		{"JSON", `{"piles":[["AS"],["ZZ"]]}`, `row 2: "ZZ" is not a card`},
		{"malformed JSON", "{\n\"piles\": [[\"AS\",]]}", "line 2: the JSON is malformed"},
		{"JSON of another form", `{"piles":["AS KD"]}`, "the JSON is not of the form"},
		{"empty", "", "no piles found: Exit needs 11 lines"},
		{"binary", "PK\x03\x04\x00\x00", "not plain text"},
		{"huge", strings.Repeat(clean, 500), "over 64 KiB"},
	} {
		if _, err := read(tc.file, opening(t).Game()); err == nil || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("%s: got %v, want %q", tc.name, err, tc.want)
		}
	}
}

func FuzzOnlyWholeOpeningsAreAccepted(f *testing.F) {
	for _, file := range []string{clean, numbered("Pile %d: %s", 1), with("T", "10", "H", "♥"), `{"piles":[[]]}`} {
		f.Add(file)
	}
	model := opening(f)
	f.Fuzz(func(t *testing.T, file string) {
		p, err := read(file, model.Game())
		sameSize := func(a, b []engine.Card) bool { return len(a) == len(b) }
		if err == nil && !slices.EqualFunc(p.Layout().Piles, model.Layout().Piles, sameSize) {
			t.Errorf("accepted %v", p.Layout().Piles)
		}
	})
}

func TestEveryGameReadsBackAsItIsWritten(t *testing.T) {
	for _, game := range engine.Games() {
		want := game.Deal(7).Position()
		layout := want.Layout()
		asJSON, err := json.Marshal(layout)
		if err != nil {
			t.Fatal(err)
		}
		piles, spare := strings.ReplaceAll(fmt.Sprint(layout.Piles), "] [", "\n"), fmt.Sprint(slices.Concat(layout.Reserve, layout.Stock))
		for name, file := range map[string]string{
			"as printed":            layoutfile.Format(want),
			"as JSON":               string(asJSON),
			"with no labels":        piles + "\n" + spare,
			"a spare card a line":   piles + "\n" + strings.ReplaceAll(spare, " ", "\r\n"),
			"the spare cards first": "Stock," + spare + "\n" + piles,
		} {
			if got, err := read(file, game); got != want || err != nil {
				t.Errorf("%s %s: %v\n%s", game.ID(), name, err, file)
			}
		}
	}
}

func TestAStockOrReserveOfTheWrongSizeIsNamed(t *testing.T) {
	for _, tc := range []struct{ code, old, with, want string }{
		{"pyramid-7K3M9QX2AB4D", " QD\n", "\n", "line 11: the stock of Pyramid needs 24 cards but has 23; QD is missing"},
		{"pyramid-7K3M9QX2AB4D", "3D\n", "\n", "line 11: Pyramid lays out 28 cards before its stock, which starts a line, but 27 come before this one; 3D is missing"},
		{"nestor-7K3M9QX2AB4D", "Reserve: ", "# ", "the reserve of Nestor needs 4 cards but has 0"},
	} {
		deal, err := engine.ParseDeal(tc.code)
		if err != nil {
			t.Fatal(err)
		}
		file := strings.Replace(layoutfile.Format(deal.Position()), tc.old, tc.with, 1)
		if _, err := read(file, deal.Game()); err == nil || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("%s without %q: %v; want %q", tc.code, tc.old, err, tc.want)
		}
	}
}
