package api

import (
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/scratch"
)

// listing picks a page of datasets or jobs.
type listing struct {
	Limit  int    `query:"limit" default:"100" minimum:"1" maximum:"1000"`
	Cursor string `query:"cursor" doc:"The next_cursor of the page before."`
	SHA256 string `query:"sha256" doc:"Only datasets with this hash, or jobs that used one."`
}

// answerList writes a [model.List]. The items are spooled, so that neither a page of large ones nor a
// slow client ties up memory or the database.
func answerList[Item any](c *call, list func(add func(Item) error) (next string, err error)) error {
	const fewLargeItems = 8 << 20
	if err := c.need(scratch.MemoryBytes + fewLargeItems); err != nil {
		return err
	}
	var spool scratch.Buffer
	defer spool.Close()
	var next string
	items, err := spool.Add(func(w io.Writer) (err error) {
		separator := ""
		next, err = list(func(item Item) error {
			_, err := w.Write(append([]byte(separator), model.Encode(item)...))
			separator = ","
			return err
		})
		return err
	})
	if err != nil {
		return err
	}
	return c.answer(http.StatusOK, formatJSON, func(w io.Writer) error {
		end := fmt.Sprintf(`],"next_cursor":%s}`+"\n", model.Encode(result.Text(next)))
		_, err := io.Copy(w, io.MultiReader(strings.NewReader(`{"items":[`), items, strings.NewReader(end)))
		return err
	})
}
