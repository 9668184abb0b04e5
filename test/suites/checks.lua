-- Exercises the interpreter's arithmetic, and prints a verdict for each part.
local function check(name, holds)
  for i = -500, 500 do
    if not holds(i, i / 37) then return print(name .. ": false") end
  end
  print(name .. ": true")
end

local function near(a, b)
  return math.abs(a - b) <= 1e-14 * math.max(1, math.abs(b))
end

check("floored division", function(i)
  return i // 7 * 7 + i % 7 == i and i % 7 >= 0 and i % -7 <= 0
end)
check("fmod", function(i)
  return math.fmod(i + 0.0, 7.0) == math.fmod(i, 7) and (i + 0.0) % 7 == i % 7
end)
check("rounding", function(i, x)
  return math.floor(x) == i // 37 and math.ceil(x) == -(-i // 37)
end)
check("sin and cos", function(_, x)
  return near(math.sin(x) ^ 2 + math.cos(x) ^ 2, 1)
end)
check("tan and atan", function(_, x) return near(math.tan(math.atan(x)), x) end)
check("asin and acos", function(i)
  return near(math.asin(i / 500) + math.acos(i / 500), math.pi / 2)
end)
check("exp and log", function(_, x) return near(math.log(math.exp(x)), x) end)
check("powers", function(_, x)
  return near(math.log(2 ^ x, 2), x) and near(math.log(10 ^ x, 10), x)
end)
check("special values", function(i)
  local nan = math.log(-math.abs(i) - 1)
  return nan ~= nan and math.exp(-1 / 0) == 0 and 1 / math.sin(-0.0) == -1 / 0
end)
check("numbers as text", function(_, x)
  return load("return " .. string.format("%.17g", x))() == x
end)
