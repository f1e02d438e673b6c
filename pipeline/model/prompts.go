package model

// Prompts has the instructions of each step, by its name. The four steps of an analysis follow the guide.
func Prompts() map[string]string {
	return map[string]string{
		"guide": guide, "outside_analyst": answerFormat,
		"describe": describeTask, "argument": argumentTask, "judge": judgeTask, "assess": assessTask,
		"classify": classifyTask, "map_scopes": mapTask, "extract": extractTask,
		StructureStep: structureTask, "synthesise": synthesiseTask, "conclude": concludeTask, "answer": answerTask,
	}
}
