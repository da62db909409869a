package gaterecord

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/driftvet/driftvet/internal/lexicon"
)

// A Period is what a written time may mean: a whole day for a bare date, and a
// minute for "09:30". The zero Period stands for a time that cannot be read.
type Period struct{ start, end time.Time }

// IsZero reports whether the time could not be read.
func (p Period) IsZero() bool { return p == Period{} }

// Before reports whether both times are known, and p is over when the other starts.
func (p Period) Before(other Period) bool {
	return !p.IsZero() && !other.IsZero() && !p.end.After(other.start)
}

// readTime reads a date whose order is beyond doubt, which that of 01/02/2026 is
// not, and the time of day beside it. A time with no offset is taken for UTC.
func readTime(written string) Period {
	// This is what the gate writes, and most runs need not compile the patterns.
	if exact, err := time.Parse(time.RFC3339, written); err == nil {
		start := exact.UTC().Truncate(time.Second)
		return Period{start: start, end: start.Add(time.Second)}
	}
	text := strings.ToLower(written)
	clock := clockPattern().FindStringSubmatch(text)
	if clock != nil {
		text = strings.Replace(text, clock[0], " ", 1)
	}
	day, ok := readDate(text)
	if !ok {
		return Period{}
	}
	if clock == nil {
		return Period{start: day, end: day.AddDate(0, 0, 1)}
	}
	return onDay(day, func(group string) string { return clock[clockPattern().SubexpIndex(group)] })
}

// onDay returns the period of a clock's time, given the groups of [clockPattern].
func onDay(day time.Time, group func(name string) string) Period {
	number := func(name string) time.Duration {
		n, _ := strconv.Atoi(group(name)) // A group that is absent counts as 0.
		return time.Duration(n)
	}
	hour := number("hour")
	if hour > 23 || number("minute") > 59 || number("second") > 60 {
		return Period{}
	}
	switch group("half") {
	case "am":
		hour %= 12
	case "pm":
		hour = hour%12 + 12
	}
	offset := number("zoneHour")*time.Hour + number("zoneMinute")*time.Minute
	if group("sign") == "-" {
		offset = -offset
	}
	start := day.Add(hour*time.Hour + number("minute")*time.Minute + number("second")*time.Second - offset)
	if group("second") == "" {
		return Period{start: start, end: start.Add(time.Minute)}
	}
	return Period{start: start, end: start.Add(time.Second)}
}

// readDate reads the first three numbers or names of months in lower-case text.
func readDate(text string) (day time.Time, ok bool) {
	date := strings.Join(datePartPattern().FindAllString(text, 3), " ")
	for _, layout := range []string{"2006 1 2", "2 Jan 2006", "Jan 2 2006", "2006 Jan 2"} {
		if day, err := time.Parse(layout, date); err == nil {
			return day, true
		}
	}
	return time.Time{}, false
}

var clockPattern = sync.OnceValue(func() *regexp.Regexp {
	const (
		clock = `(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?(?: ?(?P<half>[ap]m))?`
		zone  = `(?: ?\(?(?:utc|gmt)?(?P<sign>[+-])(?P<zoneHour>\d\d?)(?::?(?P<zoneMinute>\d\d))?)?`
	)
	return regexp.MustCompile(clock + zone)
})

var datePartPattern = lexicon.LazyRegexp(`\d+|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)`)
