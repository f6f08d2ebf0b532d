# A program for "evs test". It sends each message to every node eight times, and delivers the first
# copy. So it passes the stage "reliable", and keeps no order.
while read -r line; do
  outputs=
  case $line in
  *'"init"'*)
    nodes=${line#*[}
    nodes=$(echo "${nodes%%]*}" | tr , ' ')
    ;;
  *'"multicast"'*)
    label=${line#*\"message\":*\"}
    for to in $nodes; do
      for _ in 1 2 3 4 5 6 7 8; do
        outputs="$outputs,{\"type\":\"send\",\"to\":$to,\"body\":\"${label%%\"*}\"}"
      done
    done
    ;;
  *'"receive"'*)
    label=${line#*\"body\":*\"}
    label=${label%%\"*}
    case " $delivered " in
    *" $label "*) ;;
    *)
      delivered="$delivered $label"
      outputs=",{\"type\":\"deliver\",\"message\":\"$label\"}"
      ;;
    esac
    ;;
  esac
  echo "[${outputs#,}]"
done
