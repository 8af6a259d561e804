-- Argo CD's health check for every kind of phaseline. It needs none of Lua's libraries.

local status = obj.status or {}
local annotations = obj.metadata.annotations or {}
local isPaused = annotations["phaseline.io/paused"] == "true" or annotations["phaseline.io/paused-by"] ~= nil

local conditions = {}
for _, condition in ipairs(status.conditions or {}) do
  -- The phases of a platform or generated kind stand in this list too, most without a type.
  if condition.type ~= nil then
    conditions[condition.type] = condition
  end
end
local ready = conditions.Ready

if obj.metadata.deletionTimestamp ~= nil then
  return {status = "Progressing", message = "It is being deleted"}
end

-- A REST has no conditions, and its generation is text.
if obj.kind == "REST" and obj.apiVersion == "templating.flanksource.com/v1" then
  if isPaused then
    return {status = "Suspended", message = "It is paused"}
  end
  if tonumber(status.observedGeneration or 0) ~= obj.metadata.generation then
    return {status = "Progressing", message = status.lastError or "Its call has not been made"}
  end
  if status.lastError ~= nil then
    return {status = "Degraded", message = status.lastError}
  end
  return {status = "Healthy", message = "Its call has succeeded"}
end

if ready == nil or (ready.observedGeneration or status.observedGeneration) ~= obj.metadata.generation then
  return {status = "Progressing", message = "The operator has not reported on this generation"}
end
if ready.status == "True" then
  return {status = "Healthy", message = ready.message}
end
if conditions.Stalled ~= nil and conditions.Stalled.status == "True" then
  return {status = "Degraded", message = ready.message}
end
if isPaused or ready.reason == "RpaasInstanceSuspended" then
  return {status = "Suspended", message = ready.message}
end
return {status = "Progressing", message = ready.message}
