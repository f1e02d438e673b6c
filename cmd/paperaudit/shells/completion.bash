# Completion of paperaudit for bash.
_paperaudit() {
  local word previous='' words=() answer line
  COMPREPLY=()
  # bash breaks --flag=value and a key with a colon into pieces, and replaces only the last.
  for word in "${COMP_WORDS[@]:1:COMP_CWORD}"; do
    if [[ $previous && ($word == [:=] || $word && $previous == [:=]) ]]; then
      words[${#words[@]} - 1]+=${word//\\ / }
    else
      words+=("${word//\\ / }")
    fi
    previous=$word
  done
  word=${words[${#words[@]} - 1]}
  local kept=${word%"${word##*[:=]}"}
  answer=$("${COMP_WORDS[0]/#\~/$HOME}" __complete "${words[@]}" 2>/dev/null)
  [[ $answer == :files ]] && return
  # The bash of macOS has no compopt, and offers files whenever there is nothing else.
  compopt +o default 2>/dev/null
  if [[ $answer == :folders ]]; then
    compopt -o dirnames 2>/dev/null
    return
  fi
  while IFS=$'\t' read -r line _; do
    [[ $line ]] && COMPREPLY+=("$(printf %q "${line#"$kept"}")")
  done <<<"$answer"
}
complete -o default -F _paperaudit paperaudit
