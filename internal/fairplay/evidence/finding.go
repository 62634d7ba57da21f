package evidence

import (
	"fmt"
	"math"
	"strings"
)

// Window is how many of a player's latest races are weighed.
const Window = 50

// The two accounts of a run that are compared. Each is the chance of picking a play
// blindly at a risk, in place of one that is known to be safe.
const (
	carefulPlayer = 0.35 // as the hard bot
	solverUser    = 0.005
)

// The odds on a solver at which runs are suspicious. Every streak of a long career is another
// chance of luck, so a streak needs longer odds than all of a newcomer's runs do.
const (
	machineOdds  = 10
	newcomerOdds = 100
	streakOdds   = 20_000
)

const (
	minPacedRuns = 3
	evenSpread   = 0.15
	quickPause   = 1.0 // seconds
	clearSlowing = 0.25
)

// Finding is what some of a player's latest runs add up to.
type Finding struct {
	Runs       int
	Suspicious bool

	risks, lost int
	blind       float64 // the losing plays to expect of picking at random
	logOdds     float64 // on a solver, against a careful player
	paced       int     // runs with a Pace
	paces       Pace    // their sum
}

// Weigh returns the most suspicious streak that ends with a player's latest run or, if none is
// suspicious, all of the runs. They are newest first, and newcomer says that there were none before.
func Weigh(runs []Run, newcomer bool) Finding {
	var all, worst Finding
	margin := 0.0
	for i, run := range runs {
		all.add(run)
		if m := all.logOdds - math.Log(all.oddsNeeded(newcomer && i == len(runs)-1)); m > margin {
			worst, margin = all, m
			worst.Suspicious = true
		}
	}
	if worst.Suspicious {
		return worst
	}
	return all
}

func (f *Finding) add(run Run) {
	f.Runs++
	f.risks += len(run.Risks)
	f.logOdds += run.LogOdds()
	for _, risk := range run.Risks {
		f.blind += risk.share()
	}
	if run.Lost {
		f.lost++
	}
	if p := run.Pace; p != nil {
		f.paced++
		f.paces = Pace{f.paces.Typical + p.Typical, f.paces.Spread + p.Spread, f.paces.Slowing + p.Slowing}
	}
}

// LogOdds returns the logarithm of how much likelier the run is with a solver than from a careful player.
func (r Run) LogOdds() float64 {
	odds := 1.0
	for i, risk := range r.Risks {
		if r.Lost && i == len(r.Risks)-1 {
			odds *= solverUser / carefulPlayer
		} else {
			odds *= (1 - solverUser*risk.share()) / (1 - carefulPlayer*risk.share())
		}
	}
	return math.Log(odds)
}

// pace returns the mean of the runs' paces, and whether there are enough to go by.
func (f Finding) pace() (Pace, bool) {
	n := float64(max(f.paced, 1))
	return Pace{f.paces.Typical / n, f.paces.Spread / n, f.paces.Slowing / n}, f.paced >= minPacedRuns
}

func (f Finding) oddsNeeded(wholeCareer bool) float64 {
	switch pace, known := f.pace(); {
	case known && (pace.Spread < evenSpread || pace.Typical < quickPause):
		return machineOdds
	case wholeCareer && (!known || pace.Slowing < clearSlowing):
		return newcomerOdds
	default:
		return streakOdds
	}
}

// Words gives the figures for a moderator to read, or "" if there are no runs.
func (f Finding) Words() string {
	if f.Runs == 0 {
		return ""
	}
	sentences := []string{
		fmt.Sprintf("In their last %s they met %s where a wrong play would lose the deal.", count(f.Runs, "run"), count(f.risks, "position")),
		fmt.Sprintf("Picking at random would make about %s there, and they made %d.", count(int(math.Round(f.blind)), "wrong play"), f.lost),
		f.oddsInWords(),
	}
	if f.risks == 0 {
		sentences = []string{sentences[0], "So their choices show nothing either way."}
	}
	if pace, known := f.pace(); known {
		sentences = append(sentences, pace.words())
	}
	if f.Suspicious {
		sentences = append(sentences, "This is not proof: a very good player can do the same, so watch the replays.")
	}
	return strings.Join(sentences, " ")
}

func (f Finding) oddsInWords() string {
	const sentence = "That is %s times likelier with a solver than from a player as careful as the hard bot."
	switch odds := math.Exp(f.logOdds); {
	case odds < 2:
		return "That is ordinary for a player with no solver."
	case odds > 1e6:
		return fmt.Sprintf(sentence, "over a million")
	default:
		unit := math.Pow(10, math.Floor(math.Log10(odds)))
		return fmt.Sprintf(sentence, fmt.Sprintf("about %.0f", math.Round(odds/unit)*unit))
	}
}

func (p Pace) words() string {
	rhythm, slowing := "varied", "did not slow down"
	if p.Spread < evenSpread {
		rhythm = "machine-even"
	}
	if p.Slowing >= clearSlowing {
		slowing = "slowed down"
	}
	return fmt.Sprintf("They took about %.1f s a play, at a %s pace, and %s where it was dangerous.", p.Typical, rhythm, slowing)
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
