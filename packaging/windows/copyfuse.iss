; The Windows installer, for Inno Setup 6.3 or later. UNTESTED: it has never been compiled or run.
; build_app.py defines Version and Folder.

[Setup]
AppId=Copyfuse
AppName=Copyfuse
AppVersion={#Version}
; For this user alone, so that it asks for no administrator's password.
PrivilegesRequired=lowest
PrivilegesRequiredOverridesAllowed=commandline
DefaultDirName={autopf}\Copyfuse
DisableProgramGroupPage=yes
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
MinVersion=10.0
ChangesAssociations=yes
UninstallDisplayIcon={app}\copyfuse-gui.exe
OutputBaseFilename=Copyfuse-{#Version}-setup
SolidCompression=yes
WizardStyle=modern

[Tasks]
Name: "desktopicon"; Description: "{cm:CreateDesktopIcon}"; Flags: unchecked

[InstallDelete]
; An older version's libraries must not be mixed with these.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "{#Folder}\*"; DestDir: "{app}"; Flags: ignoreversion recursesubdirs

[Icons]
Name: "{autoprograms}\Copyfuse"; Filename: "{app}\copyfuse-gui.exe"
Name: "{autodesktop}\Copyfuse"; Filename: "{app}\copyfuse-gui.exe"; Tasks: desktopicon

[Registry]
Root: HKA; Subkey: "Software\Classes\.copyfuse"; ValueType: string; ValueData: "Copyfuse.Session"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\Copyfuse.Session"; ValueType: string; ValueData: "Copyfuse session"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\Copyfuse.Session\DefaultIcon"; ValueType: string; ValueData: "{app}\copyfuse-gui.exe,0"
Root: HKA; Subkey: "Software\Classes\Copyfuse.Session\shell\open\command"; ValueType: string; ValueData: """{app}\copyfuse-gui.exe"" ""%1"""
; Stories keep their usual program, and gain Copyfuse under "Open with".
Root: HKA; Subkey: "Software\Classes\Applications\copyfuse-gui.exe"; ValueType: string; ValueName: "FriendlyAppName"; ValueData: "Copyfuse"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\Applications\copyfuse-gui.exe\shell\open\command"; ValueType: string; ValueData: """{app}\copyfuse-gui.exe"" ""%1"""
Root: HKA; Subkey: "Software\Classes\Applications\copyfuse-gui.exe\SupportedTypes"; ValueType: string; ValueName: ".docx"; ValueData: ""
Root: HKA; Subkey: "Software\Classes\Applications\copyfuse-gui.exe\SupportedTypes"; ValueType: string; ValueName: ".md"; ValueData: ""
Root: HKA; Subkey: "Software\Classes\Applications\copyfuse-gui.exe\SupportedTypes"; ValueType: string; ValueName: ".txt"; ValueData: ""

[Run]
Filename: "{app}\copyfuse-gui.exe"; Description: "{cm:LaunchProgram,Copyfuse}"; Flags: nowait postinstall skipifsilent
