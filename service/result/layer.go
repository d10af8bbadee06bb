package result

// A LayerSummary describes a layer after preparation. It records each choice that was made, so that
// a later job can repeat it.
type LayerSummary struct {
	Name      string `json:"name" example:"mrna"`
	Transform string `json:"transform" enum:"none,log2,log_cpm" doc:"The one applied."`
	Features  int    `json:"features" example:"12480"`
	Samples   int    `json:"samples" example:"150"`
}
