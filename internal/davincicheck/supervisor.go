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

// The labels of a review.
const source, configured, executed, status, result = "Review source", "Configured reviewers", "Executed reviewers", "Status", "Result"

// supervisorDemand returns the value by which DA-VINCI.md asks for a review, or
// "". Any value but a clear no asks for one, so that a typo switches nothing off.
func (p *project) supervisorDemand() string {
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
	const firstYes = 4
	if i, err := last.Choice("false", "no", "off", "none", "true", "yes"); err == nil && i < firstYes {
		return ""
	}
	return last.First()
}

func (c *change) unmetSupervision() []rules.Finding {
	demand := c.demand()
	if demand == "" {
		return nil
	}
	var last markdown.Section
	doc := c.read(c.dir + davincipath.DesignNotes)
	found := doc != nil
	if found {
		last, found = gaterecord.LastSection(doc.Document, supervisorHeading, status, result)
	}
	if !found {
		lack := fmt.Sprintf("it has no %q section, and %s says %s; run that review and record it", supervisorHeading, davincipath.Guide, quote.Text(supervisorSetting+": "+demand))
		return []rules.Finding{rules.OnFile(c.prefix+c.dir+davincipath.DesignNotes, lack)}
	}
	if lack := judgeSupervision(last); lack != "" {
		return []rules.Finding{doc.finding(last.Heading.Range, "its last supervisor review "+lack+"; run the review again and record it")}
	}
	return nil
}

// judgeSupervision returns the first thing that is wrong with a review, or "".
func judgeSupervision(review markdown.Section) string {
	fields := review.Fields(source, configured, executed, status, result)
	const skill = 0
	if i, err := fields[source].Choice("skill", "manual", "inferred"); err != nil || i != skill {
		return fmt.Sprintf(`has the source %s, not "skill"`, quote.Text(fields[source].First()))
	}
	if _, ok := fields[configured]; !ok {
		return fmt.Sprintf("has no %q field", configured)
	}
	ran := map[string]bool{}
	for _, reviewer := range gaterecord.List(fields[executed]) {
		ran[markdown.Key(reviewer)] = true
	}
	for _, m := range notExecuted().FindAllStringSubmatch(fields[executed].Value(), -1) {
		delete(ran, markdown.Key(m[1]))
	}
	if absent := slices.DeleteFunc(gaterecord.List(fields[configured]), func(r string) bool { return ran[markdown.Key(r)] }); len(absent) > 0 {
		return "did not execute " + quote.List(absent)
	}
	// One reviewer's PASS, further down, does not lift a BLOCK of the whole review.
	own := review.Outline().Fields(status, result)
	for _, label := range []string{status, result} {
		if verdict, _ := gaterecord.ReadStatus(own[label]); verdict == gate.Block {
			fields[status] = own[label]
		}
	}
	return judgeVerdict(fields[status], fields[result])
}

// notExecuted finds a reviewer who is listed only to say that it did not run.
var notExecuted = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)([^\s,;(]+)(?: ?\(|: | [-–—] )(?:skipped|not run|not executed|unavailable|not available|not installed)\b`)
})

// judgeVerdict goes by the status, or by the result if there is none. Beside a
// status the result may be prose, but it may not say BLOCK.
func judgeVerdict(status, result markdown.Field) string {
	if verdict, _ := gaterecord.ReadStatus(result); status.Label == "" || verdict == gate.Block {
		status = result
	}
	if verdict, _ := gaterecord.ReadStatus(status); verdict == gate.Pass || verdict == gate.Warn {
		return ""
	}
	return fmt.Sprintf("has the status %s, not PASS or WARN", quote.Text(status.First()))
}
