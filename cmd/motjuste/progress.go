package main

import (
	"os"
	"sync"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"

	"motjuste/models"
)

// progressBars draws a bar for each stage of a run of learning, if standard error is a terminal.
func progressBars(models.Pair) (models.Progress, func()) {
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return nil, func() {}
	}
	const barWidth, nameWidth = 32, 32
	screen := mpb.New(mpb.WithOutput(os.Stderr), mpb.WithWidth(barWidth))
	var (
		mu      sync.Mutex
		current string
		bar     *mpb.Bar
	)
	finish := func() {
		if bar != nil {
			bar.SetTotal(-1, true)
		}
	}
	report := func(stage string, done, total int) {
		mu.Lock()
		defer mu.Unlock()
		if stage != current {
			finish()
			current, bar = stage, screen.New(0, mpb.BarStyle().Lbound("").Filler("█").Tip("█").Padding("░").Rbound(""),
				mpb.PrependDecorators(decor.Name(stage, decor.WC{W: nameWidth, C: decor.DindentRight | decor.DextraSpace})),
				mpb.AppendDecorators(decor.Elapsed(decor.ET_STYLE_GO)))
		}
		bar.SetTotal(int64(max(total, 1)), false)
		bar.SetCurrent(int64(done))
	}
	return report, func() {
		finish()
		screen.Wait()
	}
}
