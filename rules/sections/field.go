package sections

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/quote"
)

// A fieldSpec says which values a field may have.
type fieldSpec struct {
	label    string
	optional bool
	oneOf    []string       // nil for any value
	pattern  *regexp.Regexp // nil for any value
}

// problemWith says what is wrong with a field's value, or returns "".
func (s fieldSpec) problemWith(field markdown.Field) string {
	if len(field.Parts) == 0 {
		if s.optional || (s.pattern != nil && s.pattern.MatchString("")) {
			return ""
		}
		return fmt.Sprintf("%q is empty; %s", s.label, s.advice())
	}
	if s.oneOf != nil {
		_, err := field.Choice(s.oneOf...)
		if errors.Is(err, markdown.ErrTemplate) {
			return fmt.Sprintf("%q is an unfilled template, %s; keep one of the choices",
				s.label, quote.Text(field.Value()))
		}
		if err != nil {
			return fmt.Sprintf("%q is %s; %s", s.label, quote.Text(field.First()), s.advice())
		}
	}
	// What follows the first line may be more of the value, or a remark on it.
	if s.pattern != nil && !s.pattern.MatchString(field.First()) && !s.pattern.MatchString(field.Value()) {
		return fmt.Sprintf("%q is %s; make it match %s", s.label, quote.Text(field.Value()), s.pattern)
	}
	return ""
}

// advice says how to fill in the field.
func (s fieldSpec) advice() string {
	switch {
	case s.oneOf != nil:
		return "use one of: " + strings.Join(s.oneOf, ", ")
	case s.pattern != nil:
		return "give a value that matches " + s.pattern.String()
	}
	return "give it a value"
}
