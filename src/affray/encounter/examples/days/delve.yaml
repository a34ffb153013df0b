about: A day of three fights, which ends in the crypt.
day: [lychgate, ossuary, rest 2, crypt]     # these are examples. Your own are files, as in goblins.yaml.
