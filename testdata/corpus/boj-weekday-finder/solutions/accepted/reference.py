import datetime

month, day = map(int, input().split())
print(datetime.date(2001, month, day).strftime("%a").upper())
