package davincicheck

import (
	"fmt"
	"regexp"
	"slices"
	"sync"

	"github.com/driftvet/driftvet/internal/davincipath"
	"github.com/driftvet/driftvet/internal/gaterecord"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/rules"
	"github.com/driftvet/driftvet/rules/davinci/gate"
)

const (
	supervisorSetting = "Require Supervisor Review"
	supervisorHeading = "Design-Supervisor Review"
)

// The labels of a review's fields.
const (
	labelSource     = "Review source"
	labelConfigured = "Configured reviewers"
	labelExecuted   = "Executed reviewers"
	labelStatus     = "Status"
	labelResult     = "Result"
)

// readReviewSetting returns the value by which DA-VINCI.md asks for a review, or
// "". Any value but a clear no asks for one, so that a typo switches nothing off.
func (p *project) readReviewSetting() string {
	doc := p.read(davincipath.Guide)
	if doc == nil {
		return ""
	}
	key := markdown.Key(supervisorSetting)
	settings := doc.Fields(func(label string) bool { return markdown.Key(label) == key })
	if len(settings) == 0 {
		return ""
	}
	last := settings[len(settings)-1]
	// With the words for yes among the choices, "false | true" is an unfilled template, and no clear no.
	noes := []string{"false", "no", "off", "none"}
	chosen, err := last.Choice(append(noes, "true", "yes")...)
	if err == nil && chosen < len(noes) {
		return ""
	}
	return last.First()
}

// unmetSupervision reports a supervisor's review that is asked for, and is missing or did not pass.
func (c *change) unmetSupervision() []rules.Finding {
	setting := c.reviewSetting()
	if setting == "" {
		return nil
	}
	var review markdown.Section
	var found bool
	doc := c.read(c.folder + davincipath.DesignNotes)
	if doc != nil {
		review, found = gaterecord.LastSection(doc.Document, supervisorHeading, labelStatus, labelResult)
	}
	if !found {
		lack := fmt.Sprintf("it has no %q section, and %s says %s; run that review and record it",
			supervisorHeading, davincipath.Guide, quote.Text(supervisorSetting+": "+setting))
		return []rules.Finding{rules.OnFile(c.prefix+c.folder+davincipath.DesignNotes, lack)}
	}
	problem := reviewProblem(review)
	if problem == "" {
		return nil
	}
	lack := "its last supervisor review " + problem + "; run the review again and record it"
	return []rules.Finding{doc.finding(review.Heading.Range, lack)}
}

// reviewProblem returns the first thing that is wrong with a review, or "".
func reviewProblem(review markdown.Section) string {
	fields := review.Fields(labelSource, labelConfigured, labelExecuted, labelStatus, labelResult)
	sources := []string{"skill", "manual", "inferred"}
	chosen, err := fields[labelSource].Choice(sources...)
	if err != nil || sources[chosen] != "skill" {
		return fmt.Sprintf(`has the source %s, not "skill"`, quote.Text(fields[labelSource].First()))
	}
	if _, ok := fields[labelConfigured]; !ok {
		return fmt.Sprintf("has no %q field", labelConfigured)
	}
	absent := absentReviewers(fields[labelConfigured], fields[labelExecuted])
	if len(absent) > 0 {
		return "did not execute " + quote.List(absent)
	}
	if len(gaterecord.List(fields[labelExecuted])) == 0 {
		return "executed no reviewer"
	}
	verdict := decidingField(review, fields)
	status, _ := gaterecord.ReadStatus(verdict)
	if status != gate.Pass && status != gate.Warn {
		return fmt.Sprintf("has the status %s, not PASS or WARN", quote.Text(verdict.First()))
	}
	return ""
}

// absentReviewers returns the configured reviewers that did not run.
func absentReviewers(configured, executed markdown.Field) []string {
	ran := map[string]bool{}
	for _, reviewer := range gaterecord.List(executed) {
		ran[markdown.Key(reviewer)] = true
	}
	for _, match := range notExecuted().FindAllStringSubmatch(executed.Value(), -1) {
		delete(ran, markdown.Key(match[1]))
	}
	return slices.DeleteFunc(gaterecord.List(configured), func(reviewer string) bool {
		return ran[markdown.Key(reviewer)]
	})
}

// notExecuted captures a reviewer who is listed only to say that it did not run: "a11y (skipped)".
var notExecuted = sync.OnceValue(func() *regexp.Regexp {
	const (
		reviewer  = `([^\s,;(]+)`
		separator = `(?: ?\(|: | [-–—] )`
		excuse    = `(?:skipped|not run|not executed|unavailable|not available|not installed)\b`
	)
	return regexp.MustCompile("(?i)" + reviewer + separator + excuse)
})

// decidingField returns the field that gives a review's verdict: its status, or its
// result if it has no status. Beside a status the result may be prose, but a BLOCK
// in it decides. So does a BLOCK of the whole review, above one reviewer's PASS.
func decidingField(review markdown.Section, fields map[string]markdown.Field) markdown.Field {
	overall := review.Outline().Fields(labelStatus, labelResult)
	for _, field := range []markdown.Field{fields[labelResult], overall[labelResult], overall[labelStatus]} {
		status, _ := gaterecord.ReadStatus(field)
		if status == gate.Block {
			return field
		}
	}
	if status, ok := fields[labelStatus]; ok {
		return status
	}
	return fields[labelResult]
}
