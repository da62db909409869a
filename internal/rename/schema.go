package rename

import (
	"strings"

	"github.com/driftvet/driftvet/internal/frozen"
	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/rules"
)

// derivedFromSchema returns an obstacle for each name that Rails or Laravel works out from one in a
// migration. They find the rows of DayPass in the table day_passes, and make day_pass_id of a reference.
func derivedFromSchema(uses []Use) []Obstacle {
	goesByConvention := func(use *Use) bool { return lexicon.EndsWith(use.At().Path, ".rb", ".php") }
	sources := map[string]*Use{} // by the letters of a name that may be derived
	for use := range own(uses) {
		if use.Key == "" || !goesByConvention(use) || frozen.ByPath(use.At().Path) != frozen.Migration {
			continue
		}
		letters := lettersOf(use.Old)
		stems := []string{letters, strings.TrimSuffix(letters, "s"), strings.TrimSuffix(letters, "es")}
		if stem, ok := strings.CutSuffix(letters, "ies"); ok {
			stems = append(stems, stem+"y")
		}
		for _, stem := range stems {
			sources[stem] = use
			sources[stem+"id"] = use
			sources[stem+"ids"] = use
		}
	}
	if len(sources) == 0 {
		return nil
	}
	var obstacles []Obstacle
	for use := range own(uses) {
		source := sources[lettersOf(use.Old)]
		if source != nil && use.Role == rules.AsCode && goesByConvention(use) {
			obstacle := source.Blocked(source.Key, releaseByKeys)
			obstacle.Name = use.Name
			obstacles = append(obstacles, obstacle)
		}
	}
	return obstacles
}
