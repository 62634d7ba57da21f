package server

import (
	"bytes"
	"fmt"
	"net/http"

	"rsc.io/qr"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

// maxQRLink allows the longest host name. A code costs more the longer it is, and a request chooses its own Host.
const maxQRLink = 400

func (s *Server) getRoomQR(w http.ResponseWriter, r *http.Request) error {
	room, err := s.roomOf(r)
	if err != nil {
		return err
	}
	return respondQR(w, s.inviteURL(r, room))
}

func respondQR(w http.ResponseWriter, link string) error {
	if len(link) > maxQRLink {
		return refusal.New(refusal.BadRequest, "A QR code is limited to a link of %d characters, and this site's is longer.", maxQRLink)
	}
	code, err := qr.Encode(link, qr.M)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "image/svg+xml")
	_, _ = w.Write(drawQR(code)) // a client that has gone needs no answer
	return nil
}

func drawQR(code *qr.Code) []byte {
	const margin = 4 // the quiet zone that scanners need, in modules
	var svg bytes.Buffer
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %[1]d %[1]d" shape-rendering="crispEdges">`+
		`<rect width="%[1]d" height="%[1]d" fill="#fff"/><path d="`, code.Size+2*margin)
	for y := range code.Size {
		for x := range code.Size {
			if code.Black(x, y) {
				fmt.Fprintf(&svg, "M%d %dh1v1h-1z", x+margin, y+margin)
			}
		}
	}
	svg.WriteString(`"/></svg>`)
	return svg.Bytes()
}
