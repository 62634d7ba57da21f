package compat

import (
	"path"
	"testing"

	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

func TestMain(m *testing.M) { redistest.Main(m) }

// releases are the folders of testdata, oldest first. The first is named for its
// format, but a release need not raise the version of anything that it stores.
var releases = []fixtures{"testdata/format-1", "testdata/release-2"}

func latest() fixtures { return releases[len(releases)-1] }

// eachRelease runs one site at a time. A site's clock runs on from its recording, so
// one that shared a busy machine with the others could see its races time out.
func eachRelease(t *testing.T, test func(*testing.T, fixtures)) {
	t.Helper()
	for _, f := range releases {
		t.Run(path.Base(string(f)), func(t *testing.T) { test(t, f) })
	}
}

func TestTheEmbeddedStoreOpensWhole(t *testing.T) {
	eachRelease(t, func(t *testing.T, f fixtures) { opensWhole(t, f.embedded(t), f.recording(t, embeddedAnswers)) })
}

func TestRedisOpensWhole(t *testing.T) {
	eachRelease(t, func(t *testing.T, f fixtures) { opensWhole(t, f.redis(t), f.recording(t, redisAnswers)) })
}

func TestAnExportOpensWhole(t *testing.T) {
	eachRelease(t, func(t *testing.T, f fixtures) {
		opensWhole(t, f.imported(t, openRedis(t, redistest.Start(t))), f.recording(t, embeddedAnswers))
	})
}

func TestWhatIsKeptForGoodOpensYearsLater(t *testing.T) {
	eachRelease(t, func(t *testing.T, f fixtures) {
		r := f.recording(t, embeddedAnswers)
		s := serve(t, f.embedded(t), r.At.AddDate(10, 0, 0))
		for _, a := range r.Answers {
			if a.Lasting {
				s.confirm(a)
			}
		}
	})
}

// opensWhole checks every recorded answer, and then plays on.
func opensWhole(t *testing.T, st datedStore, r recording) {
	t.Helper()
	s := serve(t, st, r.At)
	for _, a := range r.Answers {
		s.confirm(a)
	}
	holds(t, "the next daily deal", s.dailyDeal(r.Cast.Gus), r.NextDaily)
	if t.Failed() {
		return
	}
	s.recount(r.Cast)
	s.finishSoloGame(r.Cast)
	s.finishRace(r.Cast)
	s.extendSeries(r.Cast)
	if cups := r.Cast.Cups; cups != (cupCast{}) { // the first release had none
		s.finishLiveCup(cups)
		s.finishTeamCup(cups)
		s.finishDuel(cups)
		s.repeatCup(cups)
	}
	s.writesNoOtherKind()
}
