package wire

// CupPage is a cup as one viewer reads it.
type CupPage struct {
	CupView
	You       *CupPart `json:"you"`
	Now       int64    `json:"now"`
	InviteURL string   `json:"inviteUrl"`
}

// Encode gives what the function Encode would, but for the order of the fields. It writes the
// standings by hand, since they can have 20,000 cells.
func (p CupPage) Encode() []byte {
	const rowSize, cellSize = 300, 120 // usual sizes, to save growing
	head := Encode(struct {
		CupPage
		Standings []CupStanding `json:"standings,omitzero"` // hides the page's
	}{CupPage: p})
	b := make([]byte, 0, len(head)+len(p.Standings)*(rowSize+len(p.Cup.Rounds)*cellSize))
	b = append(append(b, head[:len(head)-1]...), `,"standings":[`...)
	for i, s := range p.Standings {
		if i > 0 {
			b = append(b, ',')
		}
		b = s.appendTo(b)
	}
	return append(b, "]}"...)
}

func (s CupStanding) appendTo(b []byte) []byte {
	head := Encode(struct {
		CupStanding
		Rounds []*CupCell `json:"rounds,omitzero"` // hides the standing's
	}{CupStanding: s})
	b = append(append(b, head[:len(head)-1]...), `,"rounds":[`...)
	for i, cell := range s.Rounds {
		if i > 0 {
			b = append(b, ',')
		}
		b = cell.appendTo(b)
	}
	return append(b, "]}"...)
}

func (c *CupCell) appendTo(b []byte) []byte {
	if c == nil {
		return append(b, "null"...)
	}
	b = appendID(append(b, `{"raceId":`...), c.RaceID)
	b = appendInt(append(b, `,"place":`...), c.Place)
	b = appendInt(append(b, `,"points":`...), c.Points)
	b = appendOrNull(append(b, `,"timeMs":`...), c.TimeMs)
	b = appendInt(append(b, `,"bestLeft":`...), c.BestLeft)
	return append(b, '}')
}
