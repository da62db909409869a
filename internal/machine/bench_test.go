package machine

import (
	"strings"
	"testing"
)

func BenchmarkCheck(b *testing.B) {
	const size = 50_000
	rows := strings.Repeat("|Idle|User|yes|\n|Agent|Idle|yes|\n", size)
	branches := strings.Repeat("if from == ModeSyncing { return true }\n", size)
	for path, text := range map[string]string{
		"rows.md":      intro + "|From|To|Allowed|\n|-|-|-|\n" + rows,
		"predicate.go": modeType + "func CanMove(from, to Mode) bool {\n" + branches + "return false }",
	} {
		b.Run(path, func(b *testing.B) {
			m := modes(b)
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				check(m, path, text)
			}
		})
	}
}
