from daily.series import number_of as number_of
