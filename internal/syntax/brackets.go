package syntax

import "slices"

// mostBrackets bounds how many brackets may be open, and so the memory that they take.
const mostBrackets = 1 << 16

// A bracket is an opening bracket whose partner is still to come.
type bracket struct {
	at     int32 // a byte offset for the scanner, and a token's index for the tokenizer
	opener byte
	isHole bool // it opens an interpolation, which no bracket inside can close
}

// brackets is a stack of open brackets, the innermost last.
type brackets []bracket

func isOpeningBracket(b byte) bool { return b == '(' || b == '[' || b == '{' }

func closerOf(opener byte) byte {
	switch opener {
	case '(':
		return ')'
	case '[':
		return ']'
	}
	return '}'
}

// push opens a bracket, unless too many are open. An interpolation always opens.
func (stack *brackets) push(b bracket) bool {
	if len(*stack) >= mostBrackets && !b.isHole {
		return false
	}
	*stack = append(*stack, b)
	return true
}

// pop closes the partner of a closing bracket. It passes over one stray opener, so that a slip
// does not unpair the rest of the file.
func (stack *brackets) pop(closer byte) (bracket, bool) {
	open := *stack
	for i := len(open) - 1; i >= max(0, len(open)-2) && !open[i].isHole; i-- {
		if closerOf(open[i].opener) == closer {
			*stack = open[:i]
			return open[i], true
		}
	}
	return bracket{}, false
}

// popHole closes the innermost interpolation, with whatever is still open inside it.
func (stack *brackets) popHole() (bracket, bool) {
	open := *stack
	for i := range slices.Backward(open) {
		if open[i].isHole {
			*stack = open[:i]
			return open[i], true
		}
	}
	return bracket{}, false
}
