package census

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
)

// figures lists the table's rows of numbers.
var figures = []struct {
	name string
	of   func(*record.Stock) string
}{
	{"monsters", func(s *record.Stock) string { return strconv.Itoa(s.Monsters) }},
	{"their health", func(s *record.Stock) string { return decimal.String(s.MonsterHealth) }},
	{"secrets", func(s *record.Stock) string { return strconv.Itoa(s.Secrets) }},
	{"health", func(s *record.Stock) string { return decimal.String(s.Health) }},
	{"armor", func(s *record.Stock) string { return decimal.String(s.Armor) }},
	{"shells", func(s *record.Stock) string { return decimal.String(s.Shells) }},
	{"nails", func(s *record.Stock) string { return decimal.String(s.Nails) }},
	{"rockets", func(s *record.Stock) string { return decimal.String(s.Rockets) }},
	{"cells", func(s *record.Stock) string { return decimal.String(s.Cells) }},
	{"ratio", formatRatio},
}

func formatRatio(s *record.Stock) string {
	if s.DamageRatio == nil {
		return "-"
	}
	return fmt.Sprintf("%.2f", *s.DamageRatio)
}

// lists names the lines of names that follow the table.
var lists = []struct {
	name string
	of   func(*record.Stock) []string
}{
	{"weapons", func(s *record.Stock) []string { return s.Weapons }},
	{"keys", func(s *record.Stock) []string { return s.Keys }},
	{"exits", func(s *record.Stock) []string { return s.Exits }},
}

// WriteTable writes a table under a title, with a row for each skill, and then the weapons, keys and exits. It escapes
// all text, and passes the title through paint.
func WriteTable(w io.Writer, title string, skills []record.Stock, paint func(string) string) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "%s\n", paint(diag.Escape(title)))
	rows := [][]string{{"skill"}}
	for _, figure := range figures {
		rows[0] = append(rows[0], figure.name)
	}
	for i := range skills {
		row := []string{skillName(&skills[i])}
		for _, figure := range figures {
			row = append(row, figure.of(&skills[i]))
		}
		rows = append(rows, row)
	}
	writeColumns(out, rows)
	for _, list := range lists {
		if names := describeNames(skills, list.of); names != "" {
			fmt.Fprintf(out, "%s: %s\n", list.name, diag.Escape(names))
		}
	}
	return out.Flush()
}

func skillName(s *record.Stock) string {
	if s.Deathmatch {
		return "dm"
	}
	return strconv.Itoa(s.Skill)
}

// writeColumns writes rows of ASCII cells, each at the right of its column.
func writeColumns(out *bufio.Writer, rows [][]string) {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for k, cell := range row {
			widths[k] = max(widths[k], len(cell))
		}
	}
	for _, row := range rows {
		for k, cell := range row {
			row[k] = fmt.Sprintf("%*s", widths[k], cell)
		}
		fmt.Fprintf(out, "%s\n", strings.Join(row, "  "))
	}
}

// describeNames joins the names in one of the lists of some skills. A name that repeats has its count, and one that is
// not on every skill has its skills.
func describeNames(skills []record.Stock, list func(*record.Stock) []string) string {
	var phrases []string
	skillsOf := map[string][]string{}
	for i := range skills {
		for _, phrase := range counted(list(&skills[i])) {
			if skillsOf[phrase] == nil {
				phrases = append(phrases, phrase)
			}
			skillsOf[phrase] = append(skillsOf[phrase], skillName(&skills[i]))
		}
	}
	slices.Sort(phrases)
	for i, phrase := range phrases {
		if on := skillsOf[phrase]; len(on) < len(skills) {
			phrases[i] += " (skill " + diag.List(on) + ")"
		}
	}
	return strings.Join(phrases, ", ")
}

// counted returns a sorted list with each run of one name as "name ×3".
func counted(names []string) (phrases []string) {
	for len(names) > 0 {
		run := 1
		for run < len(names) && names[run] == names[0] {
			run++
		}
		phrase := names[0]
		if run > 1 {
			phrase += " ×" + strconv.Itoa(run)
		}
		phrases = append(phrases, phrase)
		names = names[run:]
	}
	return phrases
}
