package main

import (
	"errors"
	"os"
	"time"

	"paperaudit/internal/wording"
	"paperaudit/pipeline"
	"paperaudit/pipeline/model/llm"
)

// modelFlags are shared by the commands that can ask a language model.
type modelFlags struct {
	Analyst        string        `group:"Model" enum:"builtin,anthropic,openai,ollama" default:"builtin" placeholder:"NAME" help:"Who judges: builtin (offline, the default), anthropic, openai (or any compatible endpoint) or ollama. Keys come from ANTHROPIC_API_KEY and OPENAI_API_KEY."`
	Model          string        `group:"Model" placeholder:"NAME" help:"The model, as its vendor names it."`
	Endpoint       string        `group:"Model" placeholder:"URL" help:"The base URL, as the vendor's own clients take it."`
	ContextTokens  uint          `group:"Model" placeholder:"N" help:"The size of the model's context. A longer paper is read in parts."`
	AnswerTokens   uint          `group:"Model" placeholder:"N" help:"The limit of each answer, with its thinking. By default it is doubled once if thinking fills it."`
	Effort         string        `group:"Model" enum:",none,low,medium,high" default:"" placeholder:"LEVEL" help:"How hard the model thinks: none, low, medium or high. Default: as it likes."`
	ModelJobs      uint          `group:"Model" placeholder:"N" help:"Send at most N requests at once. Default: one for ollama, and else one for each job."`
	TokenBudget    uint          `group:"Model" placeholder:"N" help:"Stop before a request that could take this run past N tokens."`
	RequestTimeout time.Duration `group:"Model" placeholder:"DURATION" help:"How long to wait for each answer. Default: 10m."`
}

type dryRunFlag struct {
	DryRun bool `group:"Model" help:"Count the requests and tokens, and send nothing."`
}

// withModel runs work with the model that the flags name, or nil for the built-in analyst, and then reports the usage.
func (in *invocation) withModel(workspace *pipeline.Workspace, flags modelFlags, dryRun bool, work func(*llm.Client) error) error {
	if flags.RequestTimeout < 0 {
		return errors.New("--request-timeout cannot be negative")
	}
	if flags.Analyst == "builtin" {
		if flags.Model != "" || flags.Endpoint != "" || dryRun {
			return errors.New("--model, --endpoint and --dry-run need --analyst anthropic, openai or ollama")
		}
		return work(nil)
	}
	model, err := llm.New(llm.Config{
		Vendor: flags.Analyst, Key: os.Getenv(llm.KeyVariable(flags.Analyst)), Model: flags.Model, Endpoint: flags.Endpoint, DryRun: dryRun,
		ContextTokens: int(flags.ContextTokens), TokenBudget: int(flags.TokenBudget), Timeout: flags.RequestTimeout,
		AnswerTokens: int(flags.AnswerTokens), Effort: flags.Effort, AtOnce: int(flags.ModelJobs),
	}, workspace.Folder())
	if err != nil {
		return err
	}
	err = work(model)
	if usage := model.Usage(); dryRun {
		in.printf("Would send about %s, with about %d input tokens; %d more are answered by kept responses. Answers and repairs add to that.",
			wording.Count(usage.Requests, "request"), usage.InputTokens, usage.Reused)
	} else {
		in.printf("Model usage: %s, %d input and %d output tokens; %d answered by kept responses.",
			wording.Count(usage.Requests, "request"), usage.InputTokens, usage.OutputTokens, usage.Reused)
		if usage.TimedOut > 0 {
			in.printf("That counts %s that timed out, at the most that could be billed.", wording.Count(usage.TimedOut, "request"))
		}
	}
	if errors.Is(err, llm.ErrStopped) {
		in.notef("paperaudit: %v", err)
		return errReported
	}
	return err
}

// runWithModel carries out a plan with the model that the flags name, if any.
func (in *invocation) runWithModel(workspace *pipeline.Workspace, plan pipeline.Plan, flags modelFlags, dryRun bool) (outcome pipeline.Outcome, err error) {
	err = in.withModel(workspace, flags, dryRun, func(model *llm.Client) error {
		plan.Model = model
		outcome, err = pipeline.Run(in.ctx, workspace, plan)
		in.noteAll(outcome.Notes)
		return err
	})
	return outcome, err
}
