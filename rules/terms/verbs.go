package terms

import (
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
)

// verbs lists the verbs that names are commonly made of. Only a verb takes -ed or -ing: a rule of
// spelling alone would also give "mained" and "theyed".
const verbs = "abandon abort accept access acknowledge acquire activate adapt add adjust admit adopt advance" +
	" aggregate alert alias align allocate allow alter amend anchor annotate announce answer append apply approve" +
	" archive arrange ask assemble assert assign associate attach attempt audit authenticate await back balance ban" +
	" bar batch bill bind blend block board book bookmark boost boot bootstrap borrow bounce bound box branch" +
	" bridge browse bucket buffer build bump bundle bypass cache calculate call cancel cap capture cease chain" +
	" change charge chat check chunk claim clamp clean clear click clip clone close cluster code collapse" +
	" collect color colour combine comment commit compact compare compile complete compose compress compute" +
	" conceal configure confirm connect construct consume contact contain continue control convert coordinate copy" +
	" correct count cover crash crawl create credit crop cut cycle debit debug decline declare decode decorate" +
	" decrease decrypt default defer define delay delegate delete deliver demote deny deploy deprecate derive" +
	" describe design destroy detach detect diff direct disable discard discover dismiss dispatch display dispose" +
	" distribute divide dock document download draft drag drain drop dump duplicate edit elect email embed emit" +
	" enable encode encrypt end enforce enqueue enroll ensure enter erase escape estimate evaluate evict exclude" +
	" execute exempt exit expand expect expire explore export expose extend extract fail fake favor favorite" +
	" feature fetch file fill filter find finish fire fix flag flatten flush focus fold follow forbid force fork" +
	" form format forward frame free freeze gate gather generate grade grant group guard guide halt handle" +
	" hash help hide highlight hint hold hook host ignore implement import include increase indent index infer" +
	" ingest inherit initiate inject insert inspect install intercept interrupt invalidate invert invite invoice" +
	" invoke isolate issue iterate join keep key kill label land launch layer lead learn lease lift like limit" +
	" link lint listen load locate lock log look loop mail make manage map mark mask match measure mention merge" +
	" message migrate mirror mock model moderate monitor mount move mutate mute name navigate nest note number" +
	" observe obtain offer omit open operate order own pack package pad page paginate paint pair park parse" +
	" partition pass paste patch pause perform permit persist pick pin ping pipe place plan play plot plug point" +
	" poll pool pop populate port position post predict prefer prefix prepare present preserve press prevent" +
	" preview print probe process produce profile project promote prompt propose protect provide provision proxy" +
	" prune publish pull purchase purge push put quarantine query queue quote raise rank rate reach read receive" +
	" reconcile record recover redact reduce refer reference refine refresh refund refuse register reject relay" +
	" release remind remove render repair repeat replace replicate reply report request require reserve reset" +
	" resolve respond restore restrict resume retain retire retrieve return reveal revert review revise revoke" +
	" roll rotate round route run sample sandbox save scale scan schedule scope score scrape screen scroll" +
	" scrub seal search secure seed segment select send separate serve set settle shape shard share shift ship" +
	" shorten show shuffle shut sign signal simulate size skip slice snapshot snooze sort source space spawn split" +
	" squash stack stage stamp star start stash step stop store stream strip stub style submit subscribe succeed" +
	" suggest supervise supply support suppress suspend swap switch sync tag taint talk tap target template" +
	" terminate test throttle tick time toggle touch trace track trade train transfer transform translate" +
	" transmit trap trash trigger trim truncate trust try tune tunnel turn type update upgrade upload use validate" +
	" value vend version vet view visit void vote wait walk want warn watch weight wipe wire work wrap write yield" +
	" zero zip zoom"

// verbModifiers leave the verb after them a verb, as in "soft deleted".
const verbModifiers = "auto bulk cross de double force hard lazy pre re self soft un"

// isVerb reports whether a word in lower case is known to be a verb.
func isVerb(word string) bool {
	if lexicon.Among(word, verbs) || lexicon.EndsWith(word, "list", "ify", "ize", "yze") {
		return true
	}
	stem, ok := verbAfterPrefix(word)
	// An irregular verb has only the forms that are listed for it, and those of "rebuild" are not.
	return ok && !strings.Contains(irregular, " "+stem+"+")
}

// verbAfterPrefix returns the verb in a word such as "unpin".
func verbAfterPrefix(word string) (string, bool) {
	for _, prefix := range []string{"re", "un", "de", "pre", "dis"} {
		stem, ok := strings.CutPrefix(word, prefix)
		if ok && lexicon.Among(stem, verbs) {
			return stem, true
		}
	}
	return "", false
}

// Words that have no plural.
const (
	particles   = "away back down in off on out over through up"
	uncountable = "advice data equipment feedback firmware hardware info information media metadata middleware" +
		" people personnel software staff"
	functionWords = "a an and as at by for from he her him his if it its my no not of or our she that the their" +
		" them they this to we with you your"
)

// wordToInflect returns which word of a name takes an ending: the last, but for "turned off" and
// "points of contact". It returns false if no form of the name is known to be English.
func wordToInflect(words []string, ending string) (int, bool) {
	last := len(words) - 1
	word := strings.ToLower(words[last])
	endsInParticle := lexicon.Among(word, particles)
	if !isPluralEnding(ending) {
		if endsInParticle && last > 0 {
			last--
			word = strings.ToLower(words[last])
		}
		return last, isVerb(word) || hasVerbEnding(word, "ed") || hasVerbEnding(word, "ing")
	}
	if len(words) == 3 && strings.EqualFold(words[1], "of") && !lexicon.Among(strings.ToLower(words[0]), particles) {
		return 0, true
	}
	// "Sign in" may give "signs in" or "sign-ins".
	return last, !endsInParticle && !lexicon.Among(word, functionWords)
}

func isPluralEnding(ending string) bool { return lexicon.EndsWith(ending, "s", "S") }
