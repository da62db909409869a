package git

import "strings"

// Move gives tracked files new paths in the index, as `git mv` does. Each keeps its staged
// content and its mode. Paths that are untracked, or have a conflict, are passed over.
func (r Repo) Move(newPaths map[string]string) error {
	staged, err := r.Output("ls-files", "--stage", "-z")
	if err != nil {
		return err
	}
	var removed, added strings.Builder
	for _, entry := range Fields(staged) {
		modeIDAndStage, from, _ := strings.Cut(entry, "\t")
		to, moves := newPaths[from]
		if !moves || !strings.HasSuffix(modeIDAndStage, " 0") {
			continue
		}
		_, idAndStage, _ := strings.Cut(modeIDAndStage, " ")
		removed.WriteString("0 " + idAndStage + "\t" + from + "\x00") // a mode of zero removes the path
		added.WriteString(modeIDAndStage + "\t" + to + "\x00")
	}
	if added.Len() == 0 {
		return nil
	}
	_, err = r.outputGiven(removed.String()+added.String(), "update-index", "-z", "--index-info")
	return err
}
