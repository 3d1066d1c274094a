SELECT '$target.user' AS user_name
