# Completion of paperaudit for bash.
_paperaudit() {
  local line answer
  COMPREPLY=()
  answer=$("${COMP_WORDS[0]/#\~/$HOME}" __complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
  [[ $answer == :files ]] && return
  # The bash of macOS has no compopt, and offers files whenever there is nothing else.
  compopt +o default 2>/dev/null
  if [[ $answer == :folders ]]; then
    compopt -o dirnames 2>/dev/null
    return
  fi
  while IFS= read -r line; do
    [[ $line ]] && COMPREPLY+=("$(printf %q "${line%%$'\t'*}")")
  done <<<"$answer"
}
complete -o default -F _paperaudit paperaudit
