package player

import (
	"context"

	"github.com/impatience-race/impatience/internal/player/usertext"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
)

const (
	searchPage = 500
	// maxSearched is how many accounts one search reads. The lists hold no names, so a rename has none to update.
	maxSearched = 10 * searchPage
)

// List is a set of players, with the newest account first.
type List string

// The lists that are kept.
const (
	Everyone   List = keys.AllPlayers
	Restricted List = keys.RestrictedPlayers // banned, or off the boards
)

// Page is part of a list.
type Page struct {
	Accounts []Account
	Next     int // where the next page starts, or zero at the end
}

// Count returns the length of a list.
func (s *Service) Count(ctx context.Context, list List) (int, error) {
	if err := s.awaitBackfill(ctx); err != nil {
		return 0, err
	}
	_, size, err := s.store.Range(ctx, string(list), 0, 1)
	return size, err
}

// Search returns up to limit players of a list whose names contain text. It reads a bounded
// number of accounts, starting at from, so a page can be empty and still not be the last.
func (s *Service) Search(ctx context.Context, list List, text string, from, limit int) (Page, error) {
	if err := s.awaitBackfill(ctx); err != nil {
		return Page{}, err
	}
	var page Page
	matches := usertext.Containing(text)
	for next := from; ; {
		members, size, err := s.store.Range(ctx, string(list), next, searchPage)
		if err != nil {
			return Page{}, err
		}
		accounts, _, err := s.Lookup(ctx, store.Members(members))
		if err != nil {
			return Page{}, err
		}
		for _, m := range members {
			if len(page.Accounts) == limit {
				break
			}
			next++
			if account, found := accounts[m.Member]; found && matches(account.Name) {
				page.Accounts = append(page.Accounts, account)
			}
		}
		switch {
		case next >= size:
			return page, nil
		case len(page.Accounts) == limit || next-from >= maxSearched:
			page.Next = next
			return page, nil
		}
	}
}

// Relist brings the lists into line with a player's account, or with its absence.
func (s *Service) Relist(ctx context.Context, id string) error {
	account, err := s.Get(ctx, id)
	exists := err == nil
	if !exists && refusal.CodeOf(err) != refusal.NotFound {
		return err
	}
	for list, belongs := range map[List]bool{Everyone: exists, Restricted: account.Unlisted()} {
		if belongs {
			err = s.enlist(ctx, list, account)
		} else {
			err = s.store.RemoveRank(ctx, string(list), id, 0)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *Service) enlist(ctx context.Context, list List, a Account) error {
	return s.store.SetRank(ctx, string(list), store.Ranked{Member: a.ID, Score: -a.CreatedAt.UnixMilli()}, 0)
}
