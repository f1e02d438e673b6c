# Completion of paperaudit for fish.
function __paperaudit_ask
    set -l words (commandline -opc)
    set -l current (commandline -ct | string unescape)
    set -l program (string replace -r '^~' $HOME -- $words[1])
    set -e words[1]
    set -g __paperaudit_answer ($program __complete $words "$current" 2>/dev/null)
    not contains -- "$__paperaudit_answer" :files :folders
end
complete -c paperaudit -e
complete -c paperaudit -f -n __paperaudit_ask -a '$__paperaudit_answer'
