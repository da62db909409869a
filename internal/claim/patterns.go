package claim

import (
	"regexp"
	"strings"
	"sync"
)

// anyOf returns a group that matches one of the alternatives, which spaces part.
// An underscore in one stands for a space.
func anyOf(alternatives ...string) string {
	each := strings.Fields(strings.Join(alternatives, " "))
	return "(?:" + strings.ReplaceAll(strings.Join(each, "|"), "_", " ") + ")"
}

// words is like anyOf for whole English words.
func words(alternatives ...string) string { return `\b` + anyOf(alternatives...) + `\b` }

// A grammar has the patterns that normalized text is tried against.
type grammar struct {
	// These take text apart.
	struck, joint, quotedValue, quotedTask, quotation, sentenceEnd, clauseEnd *regexp.Regexp
	field, beforeValue, verb                                                  *regexp.Regexp

	// These must match for a claim.
	phrase, doneValue, designLabel, statusLabel, reportLabel, opening, order, sequel *regexp.Regexp

	// These rule one out. Good news is a negation that does not: "no blockers left".
	hedge, goodNews, retraction, choices, example, goalHeading, dateColumn, legendColumn *regexp.Regexp
	// A method says how the work is done, and not that it is: "The design is done in Pencil".
	method *regexp.Regexp
}

var patterns = sync.OnceValue(func() *grammar {
	var (
		design  = anyOf(`(?:re)?designs? workflow`) + `(?: ` + anyOf(`phase stage work pass workflow process completion`) + `)?`
		done    = anyOf(`completed? done finished finali[sz]ed signed_off`)
		adverbs = `(?:` + anyOf(`now fully all officially hereby finally already therefore 100%`) + ` )*`
		verb    = anyOf(`_is _are _was _has_been _have_been _has 's`) + `?`
		deemed  = `(?:` + anyOf(`marked declared considered reviewed_and approved_and`) + ` )?(?:as )?`
		ofWhat  = `(?: (?:for|of) (?:this|the) (?:\S+ )?change| (?:and|&) review)?`
		status  = anyOf(`(?:status|state|phase|stage|result|outcome|verdict|progress|conclusion)\b`,
			`状态 结论 结果 阶段 进度`)
		whole = anyOf(`the this our all whole entire overall final current pencil ui ux ui/ux visual da_vinci`)

		chineseDesign = anyOf(`设计 設計 工作流程?`) + anyOf(`阶段 工作 稿 流程`) + `?`
		chineseDone   = anyOf(`均 都 现 已经? 全部 正式 顺利`) + `*` + anyOf(`完成 完毕 完结`)

		conditions = words(`if when whenever once until unless before after provided assuming whether only`)
		goals      = words(`goals? targets? aim objectives? expect\w* desired planned next upcoming todo to_do`,
			`eta due deadline criteri\w+ definition remaining pending prerequisites? preconditions? requirements?`)
		chineseGoals = anyOf(`目标 预期 预计 期望 计划 下一步 待办 标准 条件`)
		negations    = words(`not no never nobody none cannot without neither nor false\w* premature\w* wrongly`)
		modals       = words(`will would shall should must may might could needs? wants? hopes? ensure make_sure`,
			`waiting awaiting towards? almost nearly`)
		reports = words(`says? said wrote writes? claim\w* means previous\w* earlier former\w* old was were`,
			`examples? templates? allowed possible`)
		chineseHedges = anyOf(`不 未 没 勿 禁止 如果 若 只有 才 等 待 需要 必须 确保 声称 宣称 例如 示例 之前`)
	)
	compile := func(pieces ...string) *regexp.Regexp { return regexp.MustCompile(strings.Join(pieces, "|")) }
	return &grammar{
		struck: compile(`~~[^~]*~~`),
		joint:  compile(`([a-z])[-_]([a-z])`),
		quotedValue: compile("^([^`\"“]*"+status+" ?[:=] ?)[`\"“]([^`\"”]*)[`\"”]",
			"^`([^:]*"+status+":[^`]*)`$"),
		quotedTask:  compile("^((?:mark|set|declare)[^`\"“]*)[`\"“]([^`\"”]*)[`\"”]"),
		quotation:   compile("`[^`]*`", `"[^"]*"`, `“[^”]*”`, `「[^」]*」`, `‘[^’]*’`, `\B'[^']*'\B`),
		sentenceEnd: compile(`[.!] `, `[;。|·•]`),
		clauseEnd:   compile(`[,:=(—–→\]]`, ` - `, `->`, words(`and so thus therefore hence but`)),
		field:       compile(`^([^:=—–]*?)(?: ?\([^)]*\))? ?(?:[:=—–]| - | is )(.*)$`),
		beforeValue: compile(`(?:[:=→]|->)[^\pL\d]*$`),
		verb:        compile(words(`is are has have`), `已`),

		phrase: compile(
			`\b`+design+ofWhat+verb+` ?`+adverbs+deemed+done+`\b`,
			`\b`+anyOf(`completed finished finali[sz]ed completes concludes done_with`)+
				` (?:`+whole+` )*`+design+`\b`,
			chineseDesign+` ?`+chineseDone,
			`已经?完成了?(?:全部|所有)?`+chineseDesign,
		),
		doneValue: compile(`^[^\pL\d]*(?:x\] )?` + adverbs + `(?:` + done + `\b|` + chineseDone + `)(.*)$`),
		designLabel: compile(
			`^(?:`+whole+` )*`+design+`(?: ?`+status+`)?$`,
			`^(?:overall|change|completion) (?:status|state)$`,
			`^(?:`+chineseDesign+`|(?:整体|总体))`+status+`?$`,
		),
		statusLabel: compile(status + `$`),
		reportLabel: compile(status, words(`summary update notes? now today final overall current design workflow`,
			`ready handoff sign_?off decision gate audit verification checkpoint done reached`), `总结`, `备注`),
		opening: compile(`^(?:(?:` + whole + `|` + status + `|` +
			anyOf(`i we i've we've i'm we're have am are is now just successfully change v\d+ \d+ to as`,
				`marked marking declared declaring reached confirmed that changed moved updated of today`,
				`本次 本 所有 全部 整体 页面 界面 视觉 的 我们?`) +
			`) ?)*$`),
		order: compile(`^(?:mark|set|declare|confirm|report)\b`),
		sequel: compile(
			`^ ?$`, `^ ?[^\pL ]`, `^了`, `^并`,
			`^ `+words(`and as_of on at for with per ready so now today since in by approved successfully after`),
		),

		hedge:    compile(conditions, goals, chineseGoals, negations, `n['’]t\b`, modals, reports, chineseHedges),
		goodNews: compile(`\bno (?:\w+ )?(?:blocker|issue|warning|finding)s?(?: remaining| (?:was|were) found)?`, `\b(?:was|were) \w+ed\b`),
		retraction: compile(
			// A condition or a due date, in the same clause or at the start of the next.
			`^[^,:(—–]*`+words(`if when once until unless only except`),
			`^[^\pL]*`+words(`if when once until unless only except but_not`,
				`by_(?:\w+day|tomorrow|next|end|the_end|\d+)`),
			`^ after `+`[^,]*`+words(`is are passes has have`),
			`^[^\pL]*`+words(`due eta target(?:ed)? planned expected`),
			// An answer other than yes.
			`^[^\pL]*(?:`+words(`no false n/a tbd todo pending blocked? in_progress planned not_yet not_started`)+
				`|否|未完成|进行中)(?:$|[^\pL ]| [^\pL])`,
			`^[^\pL]*(?:`+goals+`|`+
				words(`retracted withdrawn reverted revoked not_(?:yet|reached|met|true)`)+`)(?:$|[^\pL ]| \d)`,
			`^[^\pL\d]*[❌✗✘⏳⬜☐]`, `^[^\pL\d]*\[ \]`, `^ ?: ?$`,
			// A state that has been left.
			`^ ?(?:→|->) ?`+words(`in_review in_progress reopened draft blocked`),
		),
		choices: compile(`: ?[^:|/]+(?: [|/] [^:|/]+){2,}$`, `: ?<[^>]*>$`),
		example: compile(
			`^[^\pL]*(?:(?:for|an?|status|record) )?`+words(`examples? samples? templates? legend glossary`)+
				`(?:$|[^\pL ]| (?:of|for|status|record|output|\d))`,
			`^[^\pL]*(?:示例|例如|模板)`,
		),
		goalHeading: compile(
			`^[^\pL]*(?:\w+ ){0,2}(?:`+goals+`|`+
				words(`plan roadmap milestones? steps done_when`)+`)[^\pL]*(?:$|of done)`,
			`(?:`+conditions+`|`+modals+`|`+negations+`).*:$`,
			chineseGoals+`:?$`,
		),
		method:       compile(`^[^:]*\b(?:is|are) done (?:in|with|using|via) (?:pencil|figma)\b`),
		dateColumn:   compile(words(`date day week deadline`), `日期`),
		legendColumn: compile(`^` + anyOf(`meaning means definition when 含义`) + `$`),
	}
})
