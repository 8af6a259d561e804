package main

import (
	"bytes"
	"image/color"
	"log"
	"os"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"
)

// drawPlot writes a panel for each measure: a bar for each median, and a whisker over the range of the rounds.
func drawPlot(all []*series) error {
	var panels []*plot.Plot
	for i, m := range measures {
		panel, err := drawPanel(m, all, i == 0)
		if err != nil {
			return err
		}
		panels = append(panels, panel)
	}

	canvas := vgsvg.New(12*vg.Inch, 2.6*vg.Inch)
	figure := draw.New(canvas)
	figure.SetColor(color.White)
	figure.Fill(figure.Path())
	const gap = 3 * vg.Millimeter
	tiles := draw.Tiles{Rows: 1, Cols: len(panels), PadX: gap, PadTop: gap, PadBottom: gap, PadLeft: gap, PadRight: gap}
	for i, tile := range plot.Align([][]*plot.Plot{panels}, tiles, figure)[0] {
		panels[i].Draw(tile)
	}
	var svg bytes.Buffer
	if _, err := canvas.WriteTo(&svg); err != nil {
		return err
	}
	log.Print("The plot is in ", *plotFile)
	return os.WriteFile(*plotFile, svg.Bytes(), 0o644)
}

func drawPanel(m measure, all []*series, withNames bool) (*plot.Plot, error) {
	names := make([]string, len(all))
	panel := plot.New()
	panel.Title.Text = m.title
	var whiskers struct {
		plotter.XYs
		plotter.XErrors
	}
	for i, s := range all {
		row := len(all) - 1 - i
		values := s.sample(m)
		median := values.median()
		bar, err := plotter.NewBarChart(plotter.Values{median}, vg.Points(14))
		if err != nil {
			return nil, err
		}
		bar.Horizontal = true
		bar.XMin = float64(row)
		bar.LineStyle.Width = 0
		bar.Color = color.Gray{Y: 0xb0}
		if s.module != "" {
			bar.Color = color.RGBA{R: 0x1f, G: 0x77, B: 0xb4, A: 0xff}
		}
		panel.Add(bar)
		if withNames {
			names[row] = s.title
		}
		whiskers.XYs = append(whiskers.XYs, plotter.XY{X: median, Y: float64(row)})
		whiskers.XErrors = append(whiskers.XErrors,
			struct{ Low, High float64 }{median - slices.Min(values), slices.Max(values) - median})
	}
	ranges, err := plotter.NewXErrorBars(whiskers)
	if err != nil {
		return nil, err
	}
	panel.Add(ranges)
	panel.NominalY(names...)
	return panel, nil
}
