package model

import (
	"encoding/json"
	"time"

	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/result"
)

// A Dataset is an upload. It never changes.
type Dataset struct {
	ID        string          `json:"id" format:"uuid"`
	Kind      dataset.Kind    `json:"kind"`
	Name      string          `json:"name" example:"mrna"`
	CreatedAt time.Time       `json:"created_at"`
	Bytes     int64           `json:"bytes" doc:"Of the file as it was sent." example:"1246848"`
	SHA256    string          `json:"sha256" doc:"Likewise."`
	Summary   json.RawMessage `json:"summary"` // its kind's: see [Decode]
	Notes     result.Notes    `json:"notes"`
}
