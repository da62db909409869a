package starter

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/driftvet/driftvet/internal/glob"
	"github.com/driftvet/driftvet/internal/machine"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// findMachines returns the state machines that the files under a folder write down more than once.
func findMachines(snapshot tree.Snapshot, folder string) ([]machine.Proposal, error) {
	isOwnCode := func(sub string) bool {
		_, name := tree.Split(sub)
		return !slices.Contains(glob.DependencyFolders(), name)
	}
	listing, err := snapshot.List(tree.Walk{Folder: folder, Named: true, Enter: isOwnCode})
	if err != nil {
		return nil, err
	}
	var all []machine.Written
	for _, path := range listing.Files {
		below := strings.TrimPrefix(path, tree.Prefix(folder))
		if !machine.MayHold(below) || snapshot.Kind(path) != tree.File {
			continue
		}
		// A file that cannot be read is for check to report.
		data, err := tree.ReadFile(snapshot, path, textfile.ConfigLimit)
		if err == nil && !textfile.Binary(data) {
			all = append(all, machine.WrittenIn(&rules.File{Path: below, Text: textfile.Decode(data)})...)
		}
	}
	return machine.Propose(all), nil
}

// machineRules returns a config's `rules`, with one for each machine.
func machineRules(machines []machine.Proposal) string {
	var text strings.Builder
	text.WriteString("rules:\n")
	counts := map[string]int{}
	for _, m := range machines {
		id := m.Name
		counts[id]++
		if counts[id] > 1 {
			id = fmt.Sprintf("%s-%d", id, counts[id])
		}
		fmt.Fprintf(&text, "  # A state machine that is also written in %s.\n", strconv.Quote(m.Copies[0]))
		fmt.Fprintf(&text, "  - id: %q\n    machine: {source: %q}\n", id, m.Source)
	}
	return text.String()
}
