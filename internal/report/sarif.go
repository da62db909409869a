package report

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/baseline"
	"github.com/driftvet/driftvet/rules"
)

// GitHub's limits: it rejects a run with more results, and cuts a longer description.
const (
	sarifResults     = 25_000
	sarifDescription = 1024
)

type sarifText struct {
	Text string `json:"text"`
}

type sarifRule struct {
	ID     string    `json:"id"`
	Short  sarifText `json:"shortDescription"`
	Full   sarifText `json:"fullDescription"`
	Help   sarifText `json:"help"`
	Config struct {
		Level string `json:"level"`
	} `json:"defaultConfiguration"`
}

type sarifResult struct {
	RuleID       string           `json:"ruleId"`
	RuleIndex    int              `json:"ruleIndex"`
	Level        string           `json:"level"`
	Message      sarifText        `json:"message"`
	Locations    [1]sarifLocation `json:"locations"`
	Fingerprints struct {
		Identity string `json:"identity/v1"`
	} `json:"partialFingerprints"`
	Fixes []sarifFix `json:"fixes,omitempty"`
}

type sarifLocation struct {
	Physical struct {
		Artifact sarifArtifact `json:"artifactLocation"`
		Region   sarifRegion   `json:"region"`
	} `json:"physicalLocation"`
}

type sarifArtifact struct {
	URI string `json:"uri"`
}

type sarifRegion struct {
	StartLine   int `json:"startLine"`
	StartColumn int `json:"startColumn,omitempty"`
	EndLine     int `json:"endLine,omitempty"`
	EndColumn   int `json:"endColumn,omitempty"`
}

type sarifFix struct {
	Description sarifText     `json:"description"`
	Changes     []sarifChange `json:"artifactChanges"`
}

type sarifChange struct {
	Artifact     sarifArtifact      `json:"artifactLocation"`
	Replacements []sarifReplacement `json:"replacements"`
}

type sarifReplacement struct {
	Deleted  sarifRegion `json:"deletedRegion"`
	Inserted sarifText   `json:"insertedContent"`
}

func (w *writer) sarif() {
	w.put(`{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0","runs":[{`,
		`"columnKind":"unicodeCodePoints","tool":{"driver":{"name":"driftvet","version":`)
	w.value(w.Version)
	w.put(",\n", `"rules":`)
	described := w.describedRules()
	ids := slices.Sorted(maps.Keys(described))
	w.array(len(ids), func(i int) any { return newSARIFRule(described[ids[i]]) })

	order := w.errorsFirst()
	if cut := len(order) - sarifResults; cut > 0 {
		order = order[:sarifResults]
		w.Notef("%d of %d findings were cut from the SARIF report, warnings first, since GitHub takes at most %d", cut, len(w.Findings), sarifResults)
	} else {
		slices.Sort(order)
	}
	fingerprints := baseline.Fingerprints(w.Findings)
	w.put("}},\n", `"results":`)
	w.array(len(order), func(i int) any {
		f := &w.Findings[order[i]]
		result := &sarifResult{RuleID: f.Rule, Level: f.Severity.String(), Message: sarifMessage(f.Message), Fixes: sarifFixes(f)}
		result.RuleIndex, _ = slices.BinarySearch(ids, f.Rule)
		result.Locations[0].Physical.Artifact = sarifURI(f.Path)
		result.Locations[0].Physical.Region = sarifSpan(f.Span)
		result.Fingerprints.Identity = fingerprints[order[i]]
		return result
	})
	w.put("}]}\n")
}

// describedRules returns one rule for each id that ran or has a finding. Two roots may share an id.
func (r *Report) describedRules() map[string]*rules.Rule {
	described := map[string]*rules.Rule{}
	for _, rule := range slices.Backward(r.Rules) {
		described[rule.ID] = rule
	}
	for i := range r.Findings {
		if f := &r.Findings[i]; described[f.Rule] == nil {
			described[f.Rule] = &rules.Rule{ID: f.Rule, Severity: f.Severity}
		}
	}
	return described
}

func newSARIFRule(rule *rules.Rule) *sarifRule {
	short := cmp.Or(strings.TrimSpace(rule.Summary), rule.ID)
	help := cmp.Or(strings.TrimSpace(rule.Help), short)
	full, _, _ := strings.Cut(help, "\n\n")
	r := &sarifRule{
		ID:    rule.ID,
		Short: sarifMessage(clipEnd(short, sarifDescription)),
		Full:  sarifMessage(clipEnd(strings.Join(strings.Fields(full), " "), sarifDescription)),
		Help:  sarifMessage(help),
	}
	r.Config.Level = max(rule.Severity, rules.Warning).String()
	return r
}

// sarifMessage escapes what a viewer would take for a placeholder or a link.
func sarifMessage(s string) sarifText {
	s = strings.ReplaceAll(strings.ReplaceAll(s, "{", "{{"), "}", "}}")
	if strings.Contains(s, "](") {
		s = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(s)
	}
	return sarifText{s}
}

// sarifURI also escapes colons, which could make the start of a path a scheme.
func sarifURI(path string) sarifArtifact {
	return sarifArtifact{strings.ReplaceAll(strings.ReplaceAll(url.PathEscape(path), "%2F", "/"), ":", "%3A")}
}

func sarifSpan(s rules.Span) sarifRegion {
	return sarifRegion{max(s.Start.Line, 1), s.Start.Column, s.End.Line, s.End.Column}
}

// sarifFixes leaves out a fix that moves a file, which SARIF cannot say.
func sarifFixes(f *rules.Finding) []sarifFix {
	if f.Fix == nil || len(f.Fix.Edits) == 0 || len(f.Fix.Moves) > 0 {
		return nil
	}
	fix := sarifFix{Description: sarifText{"Apply driftvet's " + fixSort(f) + " fix"}}
	changes := map[string]int{}
	for _, edit := range f.Fix.Edits {
		if _, ok := changes[edit.Path]; !ok {
			changes[edit.Path] = len(fix.Changes)
			fix.Changes = append(fix.Changes, sarifChange{Artifact: sarifURI(edit.Path)})
		}
		change := &fix.Changes[changes[edit.Path]]
		change.Replacements = append(change.Replacements, sarifReplacement{sarifSpan(edit.Span), sarifText{edit.New}})
	}
	return []sarifFix{fix}
}
