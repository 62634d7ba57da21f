package store

import "context"

// MaxPage is the most entries in one reading of a log, so that no log holds up the store.
const MaxPage = 1000

// ReadWholeLog joins a log's pages into one. It is for a caller who notices
// failovers, since one between two pages may join two different logs.
func ReadWholeLog(ctx context.Context, logs Logs, id string) (Page, error) {
	var entries []Entry
	for {
		page, err := logs.ReadLog(ctx, id, len(entries))
		if err != nil {
			return Page{}, err
		}
		entries = append(entries, page.Entries...)
		if len(page.Entries) < MaxPage {
			page.Entries = entries
			return page, nil
		}
	}
}
