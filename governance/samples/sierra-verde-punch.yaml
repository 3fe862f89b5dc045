# Model-written phrases, from which the demo's punch list is drawn: by the letters of a tag, then by category.
PU:
  A: [Coupling guard is missing, Mechanical seal leaks at test pressure, Discharge check valve is fitted backwards, Final alignment is out of tolerance]
  B: [Discharge gauge has the wrong range, Suction pipe needs a permanent support, Casing drain is not piped to the sump, Baseplate grout has a void, Seal flush line has no flow indicator]
  C: [Touch up the paint on the baseplate, Tag plate is missing, Direction arrow is painted over, Shims need trimming]
TK:
  A: [High-level switch does not trip the feed, Lining failed its spark test at a nozzle, Vent is still blanked, Roof handrail has a gap]
  B: [Level gauge cannot be read from the walkway, Manway davit binds, Overflow pipe needs a guide, Anchor bolts lack lock nuts, Drain valve has no blind flange]
  C: [Capacity is not stencilled on the shell, Cladding is dented, Seal the joint between the floor plate and the plinth, Weld spatter is left on the stair]
VA:
  A: [Fails open where the data sheet says closed, Body is fitted against the flow, Flange has the wrong gasket material, Does not shut tight]
  B: [Position feedback differs from the stem, Air tubing is not supported, Gland weeps, Handwheel fouls the handrail, Air set has no gauge]
  C: [Tag is tied on with wire, Flange bolts are of uneven length, Actuator paint is scratched, Flow arrow is missing from the line]
FT:
  A: [Low-flow trip is not wired to the controller, Range differs from the control system's, Loop check failed]
  B: [Earthing rings are not bonded, Cable gland is loose, Local display faces the wall, Sun shade is missing, Calibration certificate is not in the dossier]
  C: [Cable marker is missing, Spare cable needs coiling and tying, Stand needs a coat of paint, Loop drawing shows the old junction box]
MO:
  A: [Frame is not earthed, Local stop does not open the contactor, Turns the wrong way, Overload is set above the nameplate current]
  B: [Space heater is not connected, Winding temperature is not shown on the display, Cable tray cover is missing, Fan cowl is dented, Grease nipple cannot be reached]
  C: [Local station has a temporary label, Nameplate is painted over, Terminal box has a missing washer, Remove the transport cover from the area]
GB:
  A: [Still holds its preservative oil, Shaft guard leaves the key exposed, Holding-down bolts are not torqued]
  B: [Output seal weeps, Breather is the transport plug, Oil level cannot be seen from the floor, Has no oil sampling point, Vibration pad is not fitted]
  C: [Oil grade is not marked, Drip tray is missing, Touch up the paint on the casing, Lifting eye is not colour-coded]
CV:
  A: [Pull cord does not reach the tail end, Nip point at the take-up is not guarded, Drift switch does not stop the belt, Backstop is not fitted]
  B: [Belt tracks to one side when empty, Skirt rubber leaves a gap, Primary scraper needs setting, A return idler is seized, Chute inspection door does not latch]
  C: [Idler frames are not numbered, Galvanising is damaged on the stringer, Offcuts of belt are left under the gallery, Hood fasteners are missing]
