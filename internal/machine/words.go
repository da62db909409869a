package machine

import (
	"iter"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/phrase"
)

func separatesWords(r rune) bool { return !lexicon.IsAlphanumeric(r) }

// nameWords is [lexicon.Words] for an identifier, so it also splits canMoveTo into three.
func nameWords(name string) []string { return lexicon.Words(strings.Join(phrase.Split(name), " ")) }

// amongAny reports whether a word is in one of the lists.
func amongAny(word string, lists ...string) bool {
	for _, list := range lists {
		if lexicon.Among(word, list) {
			return true
		}
	}
	return false
}

// isNegative reports whether a name says that it is about what is not allowed, as forbiddenMoves does.
func isNegative(name []string) bool {
	return lexicon.AnyAmong(name, noWords) ||
		lexicon.AnyAmong(name, "not cannot cant bad banned forbids rejects denies blocks conflicts")
}

// withoutSharedStart yields ever shorter names, each time without a first word that enough of
// them share: StatusDraft and StatusPaid for OrderStatusDraft and OrderStatusPaid, and then Draft and Paid.
func withoutSharedStart(names []string, enough int) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		for {
			sharing := map[string][]int{}
			shared := ""
			for i, name := range names {
				all := phrase.Split(name)
				if len(all) < 2 {
					continue
				}
				sharing[all[0]] = append(sharing[all[0]], i)
				if len(sharing[all[0]]) >= enough {
					shared = all[0]
				}
			}
			if shared == "" {
				return
			}
			names = slices.Clone(names)
			for _, i := range sharing[shared] {
				_, rest, _ := strings.Cut(names[i], shared)
				names[i] = strings.TrimLeftFunc(rest, separatesWords)
			}
			if !yield(names) {
				return
			}
		}
	}
}

// tellingWords returns those of a name that say which machine it is about: "order" for ORDER_TRANSITIONS.
func tellingWords(name string) []string {
	const plainWords = tableWords + " state states status statuses machine diagram table map the of to is can " +
		"all legal index main mod lib src types constants readme docs configure get"
	return slices.DeleteFunc(nameWords(name), func(word string) bool { return lexicon.Among(word, plainWords) })
}

// withoutNumber returns how a noun starts both in the singular and in the plural: "deliver" for "deliveries".
func withoutNumber(noun string) string {
	const shortest = 3
	for _, ending := range []string{"ies", "es", "s", "y"} {
		if stem, ok := strings.CutSuffix(noun, ending); ok && len(stem) >= shortest {
			return stem
		}
	}
	return noun
}
