package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"
)

// print prints each median, with the range of the rounds.
func (r race) print(title string) {
	if len(r) == 0 {
		return
	}
	fmt.Printf("\n%s\n", title)
	heads := []string{"Contestant"}
	for _, m := range measures {
		heads = append(heads, m.title)
	}
	rows := [][]string{append(heads, "Requests by verb")}
	for _, s := range r {
		row := []string{s.title}
		for _, m := range measures {
			row = append(row, spread(m.format, s.sample(m)))
		}
		var byVerb []string
		for _, verb := range slices.Concat(writeVerbs, readVerbs) {
			requests := measure{of: func(one result) float64 { return one.requests[verb] }}
			if count := s.sample(requests).median(); count > 0 {
				byVerb = append(byVerb, fmt.Sprintf("%.0f %s", count, verb))
			}
		}
		rows = append(rows, append(row, strings.Join(byVerb, ", ")))
	}
	printMarkdown(rows)
}

func spread(format string, values sample) string {
	median := fmt.Sprintf(format, values.median())
	low, high := fmt.Sprintf(format, slices.Min(values)), fmt.Sprintf(format, slices.Max(values))
	if low == high {
		return median
	}
	return median + " (" + low + "–" + high + ")"
}

func printTargets(targets []target) {
	rows := [][]string{{"Measure", "Of", "Result", "At most", ""}}
	for _, t := range targets {
		end := "met"
		if t.values.median() > t.limit {
			end = "missed"
		}
		rows = append(rows, []string{t.measure, t.of, spread("%.3g", t.values), fmt.Sprintf("%.3g", t.limit), end})
	}
	printMarkdown(rows)
}

func printMarkdown(rows [][]string) {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 1, ' ', 0)
	fmt.Fprintln(table)
	for _, row := range slices.Insert(rows, 1, slices.Repeat([]string{"---"}, len(rows[0]))) {
		fmt.Fprintln(table, "| "+strings.Join(row, "\t| ")+"\t|")
	}
	_ = table.Flush() // It is the terminal.
}
