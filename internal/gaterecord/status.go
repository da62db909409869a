package gaterecord

import (
	"regexp"
	"strings"
	"sync"

	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/rules/davinci/gate"
)

// ReadStatus returns the status that a field gives. Its error is that of [markdown.Field.Choice].
func ReadStatus(field markdown.Field) (gate.Status, error) {
	words := []string{"pass", "warn", "block", "skip", "skipped", "not run", "n/a"}
	chosen, err := field.Choice(words...)
	if err != nil {
		return gate.Unknown, err
	}
	status := statusNamed(words[chosen])
	for _, part := range field.Parts {
		if !strings.Contains(part.Plain, " ") {
			continue // One word holds no second status, and most runs need not compile the pattern.
		}
		for _, match := range secondStatus().FindAllStringSubmatch(part.Plain, -1) {
			word := match[1] + match[2] // At most one of the two groups has matched.
			if word != "" {
				status = max(status, statusNamed(strings.ToLower(word)))
			}
		}
	}
	return status, nil
}

// plainStatus is [ReadStatus] for a field that may hold anything, and returns Unknown for none.
// "block sizes are fine" is prose, so among other words a status must be in capitals.
func plainStatus(field markdown.Field) gate.Status {
	status, _ := ReadStatus(field)
	if !strings.Contains(field.Value(), status.String()) && len(words(field.First())) > 1 {
		return gate.Unknown
	}
	return status
}

// statusNamed takes one of the words of [ReadStatus], of which four mean SKIP.
func statusNamed(word string) gate.Status {
	switch word {
	case "pass":
		return gate.Pass
	case "warn":
		return gate.Warn
	case "block":
		return gate.Block
	}
	return gate.Skip
}

// secondStatus captures a later status in a value that is more than a remark on the first.
var secondStatus = sync.OnceValue(func() *regexp.Regexp {
	const (
		// "PASS (BLOCK last week)" is a remark. Matching it keeps the other two out of it.
		inBrackets = `\([^()]*\)`
		// "PASS for a1, BLOCK for a2"
		forAnotherScreen = `(?:^|[,;] )(BLOCK|WARN) for\b`
		// "PASS at first, now BLOCK"
		changedSince = `\b(?:but|now) (BLOCK|WARN)(?:$|[.,;:]| (?:for|on|after|since|because)\b| [(—-])`
	)
	return regexp.MustCompile(inBrackets + "|" + forAnotherScreen + "|" + changedSince)
})
