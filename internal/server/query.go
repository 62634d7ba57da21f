package server

import (
	"net/url"
	"strconv"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

const (
	defaultPageSize = 50
	maxPageSize     = 100
)

// page is the part of a list that a query asks for.
type page struct{ from, limit int }

func parsePage(query url.Values) (page, error) {
	p := page{limit: defaultPageSize}
	if text := query.Get("limit"); text != "" {
		limit, err := strconv.Atoi(text)
		if err != nil || limit < 1 {
			return p, refusal.New(refusal.BadRequest, `"limit" must be a whole number from 1.`)
		}
		p.limit = min(limit, maxPageSize)
	}
	if text := query.Get("cursor"); text != "" {
		from, err := strconv.ParseUint(text, 10, 31)
		if err != nil {
			return p, refusal.New(refusal.BadRequest, `"cursor" must be a nextCursor from an earlier answer.`)
		}
		p.from = int(from)
	}
	return p, nil
}

// next returns the cursor of the following page in a list of that size, or nil.
func (p page) next(size int) *string {
	if p.from+p.limit >= size {
		return nil
	}
	return new(strconv.Itoa(p.from + p.limit))
}

// parseSwitch reads a query parameter that is on, off or absent.
func parseSwitch(query url.Values, name string) (on, given bool, err error) {
	text := query.Get(name)
	if text == "" {
		return false, false, nil
	}
	if on, err = strconv.ParseBool(text); err != nil {
		return false, false, refusal.New(refusal.BadRequest, "%q must be true or false.", name)
	}
	return on, true, nil
}
