# What the answers of an application's controller have beyond those in submit.yaml.
commandId: {description: "The command's id, as in /commands/{id}.", schema: {type: string, format: uuid}}
createdLocation: {description: The resource that was created., schema: {type: string, format: uri-reference}}
