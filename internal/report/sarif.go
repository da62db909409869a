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

// sarif writes one run of SARIF 2.1.0, within the limits of GitHub's code scanning.
func (w *writer) sarif() {
	w.print(`{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0","runs":[{`,
		`"columnKind":"unicodeCodePoints","tool":{"driver":{"name":"driftvet","version":`)
	w.jsonValue(w.Version)
	w.print(",\n", `"rules":`)
	described := w.describedRules()
	ids := slices.Sorted(maps.Keys(described))
	w.jsonArray(len(ids), func(i int) any { return newSARIFRule(described[ids[i]]) })

	order := w.errorsFirst()
	cut := len(order) - sarifResults
	if cut > 0 {
		order = order[:sarifResults]
		w.Notef("%d of %d findings were cut from the SARIF report, warnings first, since GitHub takes at most %d",
			cut, len(w.Findings), sarifResults)
	} else {
		slices.Sort(order)
	}
	fingerprints := baseline.Fingerprints(w.Findings)
	w.print("}},\n", `"results":`)
	w.jsonArray(len(order), func(i int) any {
		f := &w.Findings[order[i]]
		result := &sarifResult{
			RuleID:  f.Rule,
			Level:   f.Severity.String(),
			Message: sarifMessage(f.Message),
			Fixes:   sarifFixes(f),
		}
		result.RuleIndex, _ = slices.BinarySearch(ids, f.Rule)
		result.Locations[0].Physical.Artifact = sarifURI(f.Path)
		result.Locations[0].Physical.Region = sarifSpan(f.Span)
		result.Fingerprints.Identity = fingerprints[order[i]]
		return result
	})
	w.print("}]}\n")
}

// describedRules returns one rule for each id that ran or has a finding.
// Two roots may share an id, and then the first one's rule describes it.
func (r *Report) describedRules() map[string]*rules.Rule {
	described := map[string]*rules.Rule{}
	for _, rule := range slices.Backward(r.Rules) {
		described[rule.ID] = rule
	}
	for i := range r.Findings {
		f := &r.Findings[i]
		if described[f.Rule] == nil {
			described[f.Rule] = &rules.Rule{ID: f.Rule, Severity: f.Severity}
		}
	}
	return described
}

func newSARIFRule(rule *rules.Rule) *sarifRule {
	short := cmp.Or(strings.TrimSpace(rule.Summary), rule.ID)
	help := cmp.Or(strings.TrimSpace(rule.Help), short)
	firstParagraph, _, _ := strings.Cut(help, "\n\n")
	full := strings.Join(strings.Fields(firstParagraph), " ")
	r := &sarifRule{
		ID:    rule.ID,
		Short: sarifMessage(clipEnd(short, sarifDescription)),
		Full:  sarifMessage(clipEnd(full, sarifDescription)),
		Help:  sarifMessage(help),
	}
	// SARIF has no level "off", so a rule that is off by default counts as a warning.
	r.Config.Level = max(rule.Severity, rules.Warning).String()
	return r
}

// sarifMessage escapes what a viewer would take for a placeholder or a link.
func sarifMessage(s string) sarifText {
	s = strings.ReplaceAll(s, "{", "{{")
	s = strings.ReplaceAll(s, "}", "}}")
	if strings.Contains(s, "](") {
		s = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(s)
	}
	return sarifText{Text: s}
}

// sarifURI returns a path as a relative URI.
func sarifURI(path string) sarifArtifact {
	uri := strings.ReplaceAll(url.PathEscape(path), "%2F", "/")
	uri = strings.ReplaceAll(uri, ":", "%3A") // A colon could make the start of the path a scheme.
	return sarifArtifact{URI: uri}
}

func sarifSpan(s rules.Span) sarifRegion {
	return sarifRegion{
		StartLine:   max(s.Start.Line, 1),
		StartColumn: s.Start.Column,
		EndLine:     s.End.Line,
		EndColumn:   s.End.Column,
	}
}

// sarifFixes leaves out a fix that moves a file, which SARIF cannot say.
func sarifFixes(f *rules.Finding) []sarifFix {
	if f.Fix == nil || len(f.Fix.Edits) == 0 || len(f.Fix.Moves) > 0 {
		return nil
	}
	fix := sarifFix{Description: sarifText{Text: "Apply driftvet's " + fixSafety(f) + " fix"}}
	changeOf := map[string]int{} // from a path to its index in fix.Changes
	for _, edit := range f.Fix.Edits {
		if _, ok := changeOf[edit.Path]; !ok {
			changeOf[edit.Path] = len(fix.Changes)
			fix.Changes = append(fix.Changes, sarifChange{Artifact: sarifURI(edit.Path)})
		}
		change := &fix.Changes[changeOf[edit.Path]]
		change.Replacements = append(change.Replacements, sarifReplacement{
			Deleted:  sarifSpan(edit.Span),
			Inserted: sarifText{Text: edit.New},
		})
	}
	return []sarifFix{fix}
}
