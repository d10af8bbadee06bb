package model

// Usage says what a workspace holds.
type Usage struct {
	Workspace    string        `json:"workspace" example:"default"`
	StoredBytes  int64         `json:"stored_bytes" doc:"Of its datasets as they are stored, and of its jobs' requests and results." example:"52000000"`
	StorageLimit int64         `json:"storage_limit_bytes" example:"1099511627776"`
	Datasets     int           `json:"datasets" example:"8"`
	Jobs         map[State]int `json:"jobs" doc:"By state."`
}
