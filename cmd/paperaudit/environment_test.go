package main

type variable struct{ name, meaning string }

// environment has the variables that users may set. The manual and the list of what is released are made from it.
var environment = []variable{
	{"SOURCE_DATE_EPOCH", "The time, in seconds since 1970, for the few formats that need one. Without it they say 1970, since a clock would make two builds differ"},
	{"ANTHROPIC_API_KEY", "The key for `--analyst anthropic`"},
	{"OPENAI_API_KEY", "The key for `--analyst openai`"},
	{"OPENALEX_API_KEY", "An optional key for `webcheck`, sent only to OpenAlex"},
	{"DATABASE_URL", "The database, unless `--database-url` names one. What it leaves out comes from `PGPASSWORD` and the like, as for `psql`"},
	{"AKMS_BATCH_STATE", "The file of the library's batches"},
	{"AKMS_SAVED_QUERIES", "The file of its saved queries"},
	{"AKMS_PLAN_MD", "The plan Markdown, unless `--plan` names one"},
	{"AKMS_NLM_INPUTS", "The folder that `batch plan` writes to"},
	{"AKMS_SOURCES_NEW", "The folder that `batch stage` fills"},
	{"AKMS_BBT_JSON", "The export that `library import` reads when it is given none"},
	{"AKMS_ZOTSUMS_ROOT", "A folder of ZotSums summaries, whose keywords count as tags"},
	{"AKMS_PICKER_WORKSPACE", "A workspace of the AKMS batch picker, whose layout the library's files then follow"},
	{"AKMS_REPO_ROOT", "The same for a checkout of AKMS"},
	{"TERM", "With `dumb`, progress is lines rather than a bar, as it is whenever standard error is no terminal"},
	{"GOGC", "The pace of Go's garbage collector, in place of paperaudit's own"},
	{"GOMEMLIMIT", "Likewise, the memory that the collector tries to stay within"},
}
