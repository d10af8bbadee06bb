package result

// A Note reports something that was dropped, merged, imputed, transformed or left unmatched.
type Note struct {
	Code     string   `json:"code" doc:"A stable name for this kind of note." example:"constant_features"`
	Message  string   `json:"message" example:"Layer \"mrna\": features with one value throughout were dropped."`
	Count    int      `json:"count" doc:"How many ids or values it concerns." example:"2"`
	Examples []string `json:"examples" doc:"The first few ids concerned, or all of them where samples were left out."`
}

// MaxExamples is how many ids [Notes.Add] keeps.
const MaxExamples = 10

// Notes collects the notes of a dataset or a job.
type Notes []Note

// Add notes something about ids, unless there are none.
func (n *Notes) Add(code, message string, ids []string) {
	n.AddCount(code, message, len(ids), ids[:min(len(ids), MaxExamples)])
}

// AddCount notes something that happened count times, unless count is zero. It keeps every example.
func (n *Notes) AddCount(code, message string, count int, examples []string) {
	if count > 0 {
		*n = append(*n, Note{Code: code, Message: message, Count: count, Examples: append([]string{}, examples...)})
	}
}
