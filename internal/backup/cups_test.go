package backup

import (
	"fmt"
	"strings"
	"testing"

	"github.com/impatience-race/impatience/internal/cup/rules"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/internal/store/testbed"
	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

// Before each part of the export, one cup ends and leaves no job behind.
func TestACupThatEndsDuringAnExportIsOverOrHasAJob(t *testing.T) {
	t.Parallel()
	ctx, from := t.Context(), testbed.Redis(t, redistest.Start(t).URL()).(store.Portable)
	live := store.Table[rules.Cup]{Records: from, Format: keys.Cup}
	var ids []string
	text := exported(t, busy{from, func(part, parts int) {
		for i := len(ids); i < parts; i++ {
			ids = append(ids, fmt.Sprint("cup", i))
			_, _, err := live.Update(ctx, ids[i], func(c *rules.Cup, _ bool) error { c.ID = ids[i]; return nil })
			must(t, err)
		}
		_, _, err := live.Update(ctx, ids[part], func(c *rules.Cup, _ bool) error { c.EndedAt = from.Now(); return nil })
		must(t, err)
	}})
	into := embedded(t)
	must(t, restore(t, text, into))

	jobs, err := into.RangeUpTo(ctx, keys.DueCups, from.Now().UnixMilli(), 100)
	must(t, err)
	hasJob := map[string]bool{}
	for _, job := range jobs {
		id, _, _ := strings.Cut(job.Member, "/")
		hasJob[id] = true
	}
	for _, id := range ids {
		c, _, err := store.Table[rules.Cup]{Records: into, Format: keys.Cup}.Get(ctx, id)
		must(t, err)
		if c.Over() == hasJob[id] {
			t.Errorf("%s: over is %t, and so is having a job", id, c.Over())
		}
	}
	if len(hasJob) == 0 || len(hasJob) == len(ids) {
		t.Errorf("%d of %d cups have a job, so an outcome went untested", len(hasJob), len(ids))
	}
}
