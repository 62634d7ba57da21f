package server

import (
	"maps"
	"slices"
)

// Patterns returns the route table.
func (s *Server) Patterns() []string { return slices.Sorted(maps.Keys(s.endpoints(nil))) }

// DrawQR lets a test tell which link a QR code holds.
var DrawQR = drawQR
