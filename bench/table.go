package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
)

// printTable prints each median, with the range of the repeats.
func printTable(out io.Writer, field []*standing) {
	heads := []string{"Contestant"}
	for _, m := range measures {
		heads = append(heads, m.title)
	}
	rows := [][]string{append(heads, "Requests by verb")}
	for _, s := range field {
		row := []string{s.title}
		for _, m := range measures {
			row = append(row, spread(m.format, s.sample(m)))
		}
		var byVerb []string
		for _, verb := range slices.Concat(writeVerbs, readVerbs) {
			if count := s.sample(measure{of: func(r result) float64 { return r.requests[verb] }}).median(); count > 0 {
				byVerb = append(byVerb, fmt.Sprintf("%.0f %s", count, verb))
			}
		}
		rows = append(rows, append(row, strings.Join(byVerb, ", ")))
	}
	printMarkdown(out, rows)
}

func spread(format string, values sample) string {
	median, low, high := fmt.Sprintf(format, values.median()), fmt.Sprintf(format, slices.Min(values)), fmt.Sprintf(format, slices.Max(values))
	if low == high {
		return median
	}
	return median + " (" + low + "–" + high + ")"
}

func printVerdicts(out io.Writer, verdicts []verdict) {
	rows := [][]string{{"Measure", "Of", "Result", "At most", ""}}
	for _, v := range verdicts {
		end := "met"
		if v.value > v.limit {
			end = "missed"
		}
		rows = append(rows, []string{v.measure, v.of, fmt.Sprintf("%.3g", v.value), fmt.Sprintf("%.4g", v.limit), end})
	}
	printMarkdown(out, rows)
}

func printMarkdown(out io.Writer, rows [][]string) {
	table := tabwriter.NewWriter(out, 0, 0, 1, ' ', 0)
	fmt.Fprintln(table)
	for _, row := range slices.Insert(rows, 1, slices.Repeat([]string{"---"}, len(rows[0]))) {
		fmt.Fprintln(table, "| "+strings.Join(row, "\t| ")+"\t|")
	}
	_ = table.Flush() // It is the terminal.
}
