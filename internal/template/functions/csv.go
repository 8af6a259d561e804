package functions

import (
	"encoding/csv"
	"errors"
	"strings"
	"unicode/utf8"
)

var delimited = table{
	"data.CSV":         parseCSV,
	"data.CSVByRow":    parseCSVByRow,
	"data.CSVByColumn": parseCSVByColumn,
	"data.ToCSV":       toCSV,
}

// parseCSV takes [DELIMITER] TEXT.
func parseCSV(args ...string) ([][]string, error) {
	options, input, err := splitLast(args, 1)
	if err != nil {
		return nil, err
	}
	reader := csv.NewReader(strings.NewReader(strings.TrimPrefix(input, "\ufeff")))
	for _, delimiter := range options {
		reader.Comma, _ = utf8.DecodeRuneInString(delimiter)
	}
	return reader.ReadAll()
}

// parseNamedCSV takes [DELIMITER] [HEADER] TEXT. Without a header, the first row is one.
// An empty header names the columns A to Z, then AA to ZZ, and so on.
func parseNamedCSV(args []string) (header []string, rows [][]string, err error) {
	options, input, err := splitLast(args, 2)
	if err != nil {
		return nil, nil, err
	}
	delimiter := ","
	var isLettered bool
	for i, option := range options {
		switch {
		case i == 0 && utf8.RuneCountInString(option) == 1:
			delimiter = option
		case option == "":
			isLettered = i == len(options)-1
		default:
			input = option + "\n" + input
		}
	}
	rows, err = parseCSV(delimiter, input)
	if err != nil || len(rows) == 0 {
		return nil, nil, err
	}
	if !isLettered {
		return rows[0], rows[1:], nil
	}
	const count = 'Z' - 'A' + 1
	if err := Fits(len(rows[0]), len(rows[0])/count); err != nil {
		return nil, nil, err
	}
	for i := range rows[0] {
		header = append(header, strings.Repeat(string(rune('A'+i%count)), i/count+1))
	}
	return header, rows, nil
}

func parseCSVByRow(args ...string) ([]any, error) {
	header, rows, err := parseNamedCSV(args)
	if header == nil {
		return nil, err
	}
	return mapList(rows, func(row []string) any {
		fields := map[string]any{}
		for i, cell := range row {
			fields[header[i]] = cell
		}
		return fields
	}), nil
}

func parseCSVByColumn(args ...string) (map[string]any, error) {
	header, rows, err := parseNamedCSV(args)
	columns := map[string]any{}
	for _, row := range rows {
		for i, cell := range row {
			cells, _ := columns[header[i]].([]any)
			columns[header[i]] = append(cells, cell)
		}
	}
	return columns, err
}

// toCSV takes [DELIMITER] ROWS. Lines end in CRLF, as RFC 4180 has it.
func toCSV(args ...any) (string, error) {
	options, input, err := splitLast(args, 1)
	if err != nil {
		return "", err
	}
	rows, rowsErr := toList(input)
	records, err := tryMap(rows, func(row any) ([]string, error) {
		cells, err := toList(row)
		return mapList(cells, toString), err
	})
	if rowsErr != nil || err != nil {
		return "", errors.New("the last argument is not a list of lists")
	}

	var text strings.Builder
	writer := csv.NewWriter(&text)
	writer.UseCRLF = true
	for _, delimiter := range options {
		writer.Comma, _ = utf8.DecodeRuneInString(Text(delimiter))
	}
	err = writer.WriteAll(records)
	return text.String(), err
}
