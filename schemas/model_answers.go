package schemas

// ModelAnswers are the rows that a language model read in one paper, where the rules found none: <id>/answers.json.
type ModelAnswers struct {
	SchemaVersion Version       `json:"schema_version"`
	Answers       []ModelAnswer `json:"answers"`
}

// ModelAnswer is one row, with what was asked.
type ModelAnswer struct {
	// Key is the SHA-256 of the question.
	Key string    `json:"key"`
	Row AnswerRow `json:"row"`
}
