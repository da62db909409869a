package syntax

import (
	"bytes"
	"sync"
)

// An Op is what an operator means, however a language spells it.
type Op uint8

// The meanings.
const (
	NoOp     Op = iota
	Or          // also a fallback such as "??"
	And         // "&&" or "and"
	Not         // "!" or "not"
	Equal       // also "===", Python's "is" and SQL's "="
	NotEqual    // also "<>"
	In          // membership
	NotIn       // "not in" or "!in"
	Union       // "|", which also separates the labels of a case
	Pass        // hands on its operand, as "await", "new" and "&" do
	Spread      // "..." and Python's "*"
	Other       // arithmetic, order and all the rest
)

// A level says how tightly an operator binds.
type level uint8

const (
	assignLevel level = iota
	conditionalLevel
	orLevel
	andLevel
	notLevel
	compareLevel
	bitLevel
	sumLevel
	productLevel
	castLevel
	unaryLevel
)

// A languageSet has a bit for each of its languages. The empty set stands for all of them.
type languageSet uint64

func only(languages ...Language) languageSet {
	var set languageSet
	for _, language := range languages {
		set |= 1 << language
	}
	return set
}

func (set languageSet) has(language Language) bool { return set == 0 || set&(1<<language) != 0 }

// An operatorRow is some spellings of one operator.
type operatorRow struct {
	// Commas separate the spellings, and a space the two tokens of one.
	spellings string
	form      Form
	op        Op
	level     level
	in        languageSet
}

// operatorTable lists every operator of every language. The first row that fits counts.
func operatorTable() []operatorRow {
	wordy := only(Python, Ruby, SQL, Lua, PHP)
	ternary := only(JavaScript, Java, C, CSharp, Ruby, PHP, Swift, Dart, Groovy, Terraform)
	return []operatorRow{
		{spellings: "=", form: Binary, op: Equal, level: compareLevel, in: only(SQL)},
		{spellings: "< >", form: Binary, op: NotEqual, level: compareLevel, in: only(SQL)},
		{spellings: "||", form: Binary, op: Other, level: sumLevel, in: only(SQL)},

		{spellings: "=,:=", form: Assign},
		{spellings: "||=,??=,|=", form: Assign, op: Or},
		{spellings: "&&=,&=", form: Assign, op: And},
		{spellings: "+=,-=,*=,/=,%=,^=,<<=,>>=,**=,//=", form: Assign, op: Other},

		{spellings: "? :", form: Binary, op: Or, level: orLevel, in: only(Kotlin, C, PHP, Groovy)},
		{spellings: "?", form: Conditional, level: conditionalLevel, in: ternary},
		{spellings: "if", form: Conditional, level: conditionalLevel, in: only(Python)},
		{spellings: "||,??", form: Binary, op: Or, level: orLevel},
		{spellings: "or", form: Binary, op: Or, level: orLevel, in: wordy},
		{spellings: "&&", form: Binary, op: And, level: andLevel},
		{spellings: "and", form: Binary, op: And, level: andLevel, in: wordy},

		{spellings: "==,===", form: Binary, op: Equal, level: compareLevel},
		{spellings: "!=,!==", form: Binary, op: NotEqual, level: compareLevel},
		{spellings: "~=", form: Binary, op: NotEqual, level: compareLevel, in: only(Lua)},
		{spellings: "is not", form: Binary, op: NotEqual, level: compareLevel, in: only(Python, CSharp, SQL)},
		{spellings: "is", form: Binary, op: Equal, level: compareLevel, in: only(Python, CSharp, SQL)},
		{spellings: "not in,! in", form: Binary, op: NotIn, level: compareLevel, in: only(Python, Kotlin, SQL)},
		{spellings: "in", form: Binary, op: In, level: compareLevel, in: only(Python, JavaScript, Kotlin, SQL)},
		{spellings: "instanceof", form: Binary, op: Other, level: compareLevel, in: only(JavaScript, Java)},

		{spellings: "to", form: Entry, level: bitLevel, in: only(Kotlin)},
		{spellings: "|", form: Binary, op: Union, level: bitLevel},
		{spellings: "&,^,<<,> >", form: Binary, op: Other, level: bitLevel},
		{spellings: "<,>,<=,>=", form: Binary, op: Other, level: compareLevel},
		{spellings: "+,-", form: Binary, op: Other, level: sumLevel},
		{spellings: "*,/ /,/,%,**", form: Binary, op: Other, level: productLevel},
		{spellings: "as,satisfies", form: Cast, level: castLevel, in: only(JavaScript, Kotlin, CSharp, Rust)},
		{spellings: "::", form: Cast, level: castLevel, in: only(SQL)},

		{spellings: "!", form: Unary, op: Not, level: unaryLevel},
		{spellings: "not", form: Unary, op: Not, level: notLevel, in: wordy},
		{spellings: "*,**", form: Unary, op: Spread, level: bitLevel, in: only(Python, Ruby)},
		{spellings: "...", form: Unary, op: Spread, level: conditionalLevel},
		{spellings: "*,&", form: Unary, op: Pass, level: unaryLevel},
		{spellings: "await", form: Unary, op: Pass, level: unaryLevel, in: only(Python, JavaScript, CSharp)},
		{spellings: "yield from,yield", form: Unary, op: Pass, level: conditionalLevel, in: only(Python, JavaScript)},
		{spellings: "new", form: Unary, op: Pass, level: unaryLevel, in: only(JavaScript, Java, CSharp)},
		{spellings: "go,defer", form: Unary, op: Pass, level: unaryLevel, in: only(Go)},
		{spellings: "typeof,void,delete", form: Unary, op: Other, level: unaryLevel, in: only(JavaScript)},
		{spellings: "return,throw", form: Unary, op: Other, level: conditionalLevel, in: only(Kotlin, Rust, CSharp)},
		{spellings: "-,+,~,^,++,--", form: Unary, op: Other, level: unaryLevel},
	}
}

// An operator is one spelling of a row of the table.
type operator struct {
	operatorRow
	tokens [][]byte
}

// operatorsByInitial lists the operators under their first byte.
var operatorsByInitial = sync.OnceValue(func() *[256][]operator {
	var index [256][]operator
	for _, row := range operatorTable() {
		for spelling := range bytes.SplitSeq([]byte(row.spellings), []byte(",")) {
			spelled := operator{operatorRow: row, tokens: bytes.Fields(spelling)}
			index[spelling[0]] = append(index[spelling[0]], spelled)
		}
	}
	return &index
})

// operator returns the prefix operator, or the infix one, that starts at the parser's token. It may be nil.
func (p *parser) operator(prefix bool) *operator {
	if p.done() || (p.kind() != nameToken && p.kind() != operatorToken) || len(p.Text(p.at)) == 0 {
		return nil
	}
	initial := p.Text(p.at)[0]
	if p.Language == SQL && isLetter(initial) {
		initial |= 'a' - 'A'
	}
	candidates := operatorsByInitial()[initial]
	for i := range candidates {
		candidate := &candidates[i]
		if (candidate.form == Unary) == prefix && candidate.in.has(p.Language) && p.spells(candidate) {
			return candidate
		}
	}
	return nil
}

func (p *parser) spells(o *operator) bool {
	if p.at+len(o.tokens) > p.end {
		return false
	}
	for i, want := range o.tokens {
		text := p.Text(p.at + i)
		same := bytes.Equal(text, want) || (p.Language == SQL && bytes.EqualFold(text, want))
		if !same {
			return false
		}
	}
	return true
}
